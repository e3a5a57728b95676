// SPDX-License-Identifier: GPL-3.0-or-later
// Insertion sort, with null and bounds assertions on every access.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
// family: sorts
// target: 1.08
#include "sort-driver.h"

__attribute__((noinline)) void insertion_sort(struct ints *a, int n) {
  for (int i = 1; i < n; i++) {
    int held = INT(a, i), j = i;
    for (; j > 0 && INT(a, j - 1) > held; j--)
      INT(a, j) = INT(a, j - 1);
    INT(a, j) = held;
  }
}

int main(int argc, char **argv) {
  return drive_sort(parse_run(argc, argv, 2, 60, 300), 2000, insertion_sort);
}
