// SPDX-License-Identifier: GPL-3.0-or-later
// Under -ftrapv signed arithmetic may abort, which neither a scan nor a guard must do out of turn.
// GCC 16 would itself move such arithmetic out of a loop.
// { dg-options "-O2 -ftrapv -fno-tree-loop-im -fno-tree-pre" }
// { dg-sidecheck "--disable=assign" "helper=always" helper }
// { dg-run pass 5 40 }
// { dg-run fault 2147483647 40 }
// { dg-run fault 5 20 }
// { dg-run fault 5 1000000 }
#include "../lib/kernels.h"

KERNEL void mark(int *restrict marks, const int *index, size_t n, int size) {
  for (size_t i = 0; i < n; i++) {
    assert(index[i] < size); // { dg-placement ahead }
    marks[index[i]] = 1;
  }
}

KERNEL void mark_next(int *restrict marks, const int *index, size_t n, int size, int offset) {
  for (size_t i = 0; i < n; i++) {
    int k = index[i] + offset;
    assert(k < size); // { dg-placement main }
    marks[k] = 2;
  }
}

KERNEL void fill_square(int *cells, long n, int side) {
  for (long i = 0; i != n; i++) {
    cells[0] = 7;
    int size = side * side;
    assert(i < size); // { dg-placement hoisted }
    cells[i] = 3;
  }
}

int main(int argc, char **argv) {
  start(argv);
  int *index = ints_below(100000, 500), *marks = ints(1000);
  mark(marks, index, 100000, 1000);
  index[9000] = atoi(argv[1]);
  mark_next(marks, index, 100000, 1000, 1);
  fill_square(ints(1000), 1000, atoi(argv[2]));
}
