// SPDX-License-Identifier: GPL-3.0-or-later
// Merge sort, with null and bounds assertions on every access.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
// family: sorts
// target: 1.08
#include "sort-driver.h"

static void sort_range(struct ints *a, struct ints *scratch, int begin, int end) {
  if (end - begin < 2)
    return;
  int middle = begin + (end - begin) / 2, left = begin, right = middle, out = begin;
  sort_range(a, scratch, begin, middle);
  sort_range(a, scratch, middle, end);
  while (left < middle && right < end)
    if (INT(a, right) < INT(a, left))
      INT(scratch, out++) = INT(a, right++);
    else
      INT(scratch, out++) = INT(a, left++);
  while (left < middle)
    INT(scratch, out++) = INT(a, left++);
  for (int i = begin; i < out; i++)
    INT(a, i) = INT(scratch, i);
}

__attribute__((noinline)) void merge_sort(struct ints *a, int n) {
  struct ints scratch = ints_new(n);
  sort_range(a, &scratch, 0, n);
  ints_free(&scratch);
}

int main(int argc, char **argv) {
  return drive_sort(parse_run(argc, argv, 2, 20, 100), 20000, merge_sort);
}
