// SPDX-License-Identifier: GPL-3.0-or-later
// A recovering check that stays in both copies of a loop is reported once, though it fails in each.
// { dg-options "-O2 -fsanitize=undefined" }
// { dg-options "-O2 -g -flto -fPIC -fsanitize=undefined" }
// { dg-run pass 0 0 }
// { dg-run fault 0x7fffffff 0 }
// { dg-run fault -2147483648 0 }
// { dg-run fault 102 1 }
#include "../lib/kernels.h"

struct {
  int cells[100], after[100];
} table;

// The guard fails if LIMIT is large, though the loop ends in time.
KERNEL void walk(int *restrict to, const int *links, long limit, long size, int subscript) {
  for (long i = 0; (i < limit) & (links[i] >= 0); i++) {
    assert(i < size); // { dg-kind assert hoisted }
    int linked = links[links[i]];
    to[i] = linked + 1;                                 // { dg-kind overflow main }
    to[i] ^= -linked;                                   // { dg-kind overflow main }
    to[i] ^= table.cells[(unsigned)linked * subscript]; // { dg-kind bounds main }
  }
}

int main(int argc, char **argv) {
  start(argv);
  int *to = ints(100), *links = ints_below(200, 50);
  links[99] = -1, links[20] = 150, links[150] = strtol(argv[1], NULL, 0);
  walk(to, links, 100, 100, number(1));
  walk(to, links, 1000, 100, number(1));
}
