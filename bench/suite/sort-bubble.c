// SPDX-License-Identifier: GPL-3.0-or-later
// Bubble sort, with null and bounds assertions on every access.
// GCC 12 turns the unchecked swap into vector accesses that stall, so checks off is slowest.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
// family: sorts
// target: 1.08
#include "sort-driver.h"

__attribute__((noinline)) void bubble_sort(struct ints *a, int n) {
  for (int end = n - 1; end > 0; end--)
    for (int i = 0; i < end; i++)
      if (INT(a, i) > INT(a, i + 1))
        swap(a, i, i + 1);
}

int main(int argc, char **argv) {
  return drive_sort(parse_run(argc, argv, 2, 40, 200), 1000, bubble_sort);
}
