// SPDX-License-Identifier: GPL-3.0-or-later
// A call that holds a check moves down to the predicate that uses it only past harmless code.
// { dg-options "-O2 -lm" }
// { dg-run pass }
// { dg-run fault skipped }
// { dg-run fault divisor }
// { dg-run fault index }
// { dg-sidecheck "" "helper=always" helper }
// { dg-sidecheck "" "helper=off" }
#include "support/scenario.h"
#include "support/sorted.h"

#include <signal.h>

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

static NOINLINE void require(int holds) {
  assert(holds);
}

static int slots[2];

static void show_slots(int number) {
  printf("%d %d\n", number, slots[1]);
}

// The call stands between two checks that one job could hold, and protects the store.
__attribute__((noipa)) unsigned before_store(int *room, int index, double x, unsigned state) {
  assert(room);
  require(index < 1);
  assert(COSTLY(x) && COSTLY(x / 2) && COSTLY(x / 3) && COSTLY(x / 4)); // { dg-placement behind }
  room[index] = 1;
  return work(state);
}

int main(int argc, char **argv) {
  static int cells[4000];
  start(argc, argv);
  printf("%u\n", adjacent(cells, 4000, 3));
  printf("%u\n", after_division(cells, is("divisor") ? 0 : 4000, 3));
  signal(SIGABRT, show_slots);
  printf("%u\n", before_store(slots, is("index"), 1, 3));
  cells[77] = -is("skipped");
  printf("%u\n", in_one_case(cells, 4000, 1, 3));
}
