// SPDX-License-Identifier: GPL-3.0-or-later
// One function for each way in which compiled code talks to libhelper. See ../released.sh.
#include "library.h"

static inline int all_zero(const int *cells, long size) {
  for (long i = 0; i < size; i++)
    if (cells[i] != 0)
      return 0;
  return 1;
}

long gather(const int *cells, long size, const int *index, long count) {
  long sum = 0;
  for (long i = 0; i < count; i++) {
    assert(index[i] >= 0 && index[i] < size);
    sum = sum * 3 % 1000003 + cells[index[i]];
  }
  return sum;
}

void in_strips(double *angles, long count) {
  for (long i = 0; i < count; i++) {
    assert(COSTLY(angles[i]));
    angles[i] /= 2;
  }
}

double by_value(double angle, double *out, long count) {
  assert(COSTLY(angle));
  for (long i = 0; i < count; i++)
    out[i] = out[i] * .5 + 1;
  return out[0];
}

void sent_early(const int *cells, long size, double *out, long count) {
  for (long i = 0; i < count; i++)
    out[i] = out[i] * .5 + 1;
  assert(all_zero(cells, size));
}

static inline int has_no_negative(const struct node *list) {
  for (; list; list = list->next)
    if (list->value < 0)
      return 0;
  return 1;
}

void in_place(const struct node *list, double *out, long count) {
  assert(has_no_negative(list));
  for (long i = 0; i < count; i++)
    out[i] = out[i] * .5 + 1;
}
