// SPDX-License-Identifier: GPL-3.0-or-later
// Quick sort, with null and bounds assertions on every access.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
// family: sorts
// target: 1.08
#include "sort-driver.h"

static void sort_range(struct ints *a, int low, int high) {
  if (low >= high)
    return;
  int pivot = INT(a, high), split = low;
  for (int i = low; i < high; i++)
    if (INT(a, i) < pivot)
      swap(a, i, split++);
  swap(a, split, high);
  sort_range(a, low, split - 1);
  sort_range(a, split + 1, high);
}

__attribute__((noinline)) void quick_sort(struct ints *a, int n) {
  sort_range(a, 0, n - 1);
}

int main(int argc, char **argv) {
  return drive_sort(parse_run(argc, argv, 2, 20, 120), 20000, quick_sort);
}
