// SPDX-License-Identifier: GPL-3.0-or-later
// What the six sorts share: fill an array, sort it, fold it into a checksum.
#ifndef SIDECHECK_SORT_DRIVER_H
#define SIDECHECK_SORT_DRIVER_H

#include "checked-array.h"
#include "suite.h"

static inline void swap(struct ints *a, int i, int j) {
  int held = INT(a, i);
  INT(a, i) = INT(a, j);
  INT(a, j) = held;
}

static inline int drive_sort(struct run run, int length, void (*sort)(struct ints *, int)) {
  volatile int unknown_length = length;
  int n = unknown_length;
  unsigned seed = n, sum = 0;
  struct ints a = ints_new(n);
  for (int pass = 0; pass < run.passes; pass++) {
    for (int i = 0; i < n; i++)
      INT(&a, i) = next_random(&seed);
    sort(&a, n + (pass == run.faulty_pass)); // Fault: one element too many.
    for (int i = 0; i < n; i++)
      sum = sum * 31 + INT(&a, i);
  }
  printf("%08x\n", sum);
  ints_free(&a);
  return 0;
}

#endif
