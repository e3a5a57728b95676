// SPDX-License-Identifier: GPL-3.0-or-later
// A loop whose checks are worth running ahead.
#pragma once

#ifndef CHECK
#include <assert.h>
#define CHECK assert
#endif

struct mesh {
  const int *a, *b, *c;
  const double *x;
  long n, size;
};

static inline __attribute__((always_inline)) double gather(const struct mesh *m, double sum) {
  const int *a = m->a, *b = m->b, *c = m->c;
  const double *x = m->x;
  for (long i = 0, n = m->n, size = m->size; i < n; i++) {
    CHECK(a[i] >= 0 && a[i] < size);
    CHECK(b[i] >= 0 && b[i] < size);
    CHECK(c[i] >= 0 && c[i] < size);
    sum += x[a[i]] * x[b[i]] - x[c[i]];
  }
  return sum;
}

static inline const struct mesh *small_mesh(void) {
  static const int index[2] = {0, 1};
  static const double x[2] = {2, 3};
  static const struct mesh mesh = {index, index, index, x, 2, 2};
  return &mesh;
}
