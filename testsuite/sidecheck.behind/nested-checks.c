// SPDX-License-Identifier: GPL-3.0-or-later
// A call that holds a check moves down to the predicate that uses it only past harmless code.
// { dg-options "-O2" }
// { dg-run pass }
// { dg-run fault skipped }
// { dg-run fault divisor }
// { dg-sidecheck "" "helper=always" helper }
// { dg-sidecheck "" "helper=off" }
#include "support/scenario.h"
#include "support/sorted.h"

static NOINLINE int sum(const int *cells, int size) {
  assert(size > 0);
  int total = 0;
  for (int i = 0; i < size; i++) {
    assert(cells[i] >= 0);
    total += cells[i];
  }
  return total;
}

__attribute__((noipa)) unsigned adjacent(const int *cells, int size, unsigned state) {
  int total = sum(cells, size);
  assert(total < 1000000); // { dg-placement behind }
  return work(state);
}

__attribute__((noipa)) unsigned in_one_case(const int *cells, int size, int kind, unsigned state) {
  int total = sum(cells, size);
  switch (kind) {
  case 0:
    assert(total < 1000000); // { dg-placement main }
    return work(state);
  case 1:
    return state * 7;
  case 2:
    return state ^ state >> 3;
  case 5:
    return state + size;
  case 7:
    return state / size;
  default:
    return state;
  }
}

__attribute__((noipa)) unsigned after_division(const int *cells, int size, unsigned state) {
  int total = sum(cells, size);
  unsigned share = state / size;
  assert(total < 1000000); // { dg-placement main }
  return work(state) + share;
}

int main(int argc, char **argv) {
  static int cells[4000];
  start(argc, argv);
  printf("%u\n", adjacent(cells, 4000, 3));
  printf("%u\n", after_division(cells, is("divisor") ? 0 : 4000, 3));
  cells[77] = -is("skipped");
  printf("%u\n", in_one_case(cells, 4000, 1, 3));
}
