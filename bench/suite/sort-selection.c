// SPDX-License-Identifier: GPL-3.0-or-later
// Selection sort, with null and bounds assertions on every access.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
// family: sorts
// target: 1.08
#include "sort-driver.h"

__attribute__((noinline)) void selection_sort(struct ints *a, int n) {
  for (int i = 0; i < n - 1; i++) {
    int least = i;
    for (int j = i + 1; j < n; j++)
      if (INT(a, j) < INT(a, least))
        least = j;
    swap(a, i, least);
  }
}

int main(int argc, char **argv) {
  return drive_sort(parse_run(argc, argv, 2, 12, 60), 2000, selection_sort);
}
