// SPDX-License-Identifier: GPL-3.0-or-later
// Loops that write the array which their checks read, but only behind the helper or far before it.
// { dg-sidecheck "--disable=assign" "helper=always" helper }
// { dg-run pass compose 10000 -1 }
// { dg-run fault compose 10000 7000 }
// { dg-run pass second_half 10000 -1 }
// { dg-run fault second_half 10000 7000 }
// { dg-run pass two_levels 10000 -1 }
// { dg-run fault two_levels 10000 7000 }
// { dg-run fault second_half 15000 -1 }
#include "../lib/kernels.h"

// What an overtaken helper reads here only decides whether it stops.
KERNEL void compose(int *index, const int *table, int size, int n) {
  for (int i = 0; i < n; i++) {
    assert((unsigned)index[i] < (unsigned)size); // { dg-placement ahead }
    index[i] = table[index[i]] << 20;
  }
}

// The overlap test passes if the loop is shorter than the dependence's distance.
KERNEL void second_half(int *index, int size, long n) {
  for (long i = 0; i < n; i++) {
    assert(index[i] < size); // { dg-placement ahead }
    index[i + 10000] = index[i] + 1;
  }
}

// Here it would go on to read table[index[i]], far outside the table.
KERNEL void two_levels(int *restrict index, const int *restrict table, int size, int n) {
  for (int i = 0; i < n; i++) {
    assert(table[index[i]] < size); // { dg-placement main "may be written by the store" }
    index[i] = 1 << 30;
  }
}

int main(int argc, char **argv) {
  start(argv);
  int *index = ints_below(25000, 1000), *table = ints_below(1001, 1000);
  table[1000] = index[number(2)] = 1000;
  if (is_case("compose"))
    compose(index, table, 1000, number(1));
  if (is_case("second_half"))
    second_half(index, 1000, number(1));
  if (is_case("two_levels"))
    two_levels(index, table, 1000, number(1));
}
