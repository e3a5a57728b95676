// SPDX-License-Identifier: GPL-3.0-or-later
// Shell sort, with null and bounds assertions on every access.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
// family: sorts
// target: 1.08
#include "sort-driver.h"

__attribute__((noinline)) void shell_sort(struct ints *a, int n) {
  int gap = 1;
  while (gap < n / 3)
    gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3)
    for (int i = gap; i < n; i++) {
      int held = INT(a, i), j = i;
      for (; j >= gap && INT(a, j - gap) > held; j -= gap)
        INT(a, j) = INT(a, j - gap);
      INT(a, j) = held;
    }
}

int main(int argc, char **argv) {
  return drive_sort(parse_run(argc, argv, 2, 20, 100), 20000, shell_sort);
}
