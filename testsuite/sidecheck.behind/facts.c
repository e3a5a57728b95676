// SPDX-License-Identifier: GPL-3.0-or-later
// What GCC could learn from a check in place must not be used where that check has only been sent.
// Each function would run into a crash, an endless loop or other output if it were.
// { dg-options "-O2" }
// { dg-options "-O3" }
// { dg-run pass }
// { dg-run fault range }
// { dg-run fault bound }
// { dg-run fault null }
// { dg-run fault equal }
// { dg-run fault switch }
// { dg-sidecheck "--mode=relaxed --disable=prove,hoist,ahead,assign" "helper=always" helper }
// { dg-sidecheck "--mode=relaxed --disable=assign" "helper=always" }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
#include "support/scenario.h"

static int cells[64];

static inline unsigned count_set(const int *flags, int size) {
  unsigned char count = 0;
  for (int i = 0; i < size; i++)
    count += flags[i] != 0;
  return count;
}

// After the check `count` is below 256.
NOINLINE int range(unsigned count, int size) {
  assert(count_set(cells, size) == count); // { dg-placement behind }
  return count < 256 ? cells[count / 4] : -1;
}

// The check would bound the loop, which could then be unrolled without its own test.
NOINLINE int bound(int count) {
  int sum = 0;
  for (int i = 0; i < count; i++) {
    assert(i < 4); // { dg-placement behind }
    sum += cells[i];
  }
  return sum;
}

NOINLINE int null(const int *cell) {
  assert(cell); // { dg-placement behind }
  return cell ? *cell : -1;
}

NOINLINE int equal(unsigned divisor, int size) {
  assert(count_set(cells, size) + 1 == divisor); // { dg-placement behind }
  return divisor ? 1000 / divisor : 0;
}

NOINLINE void by_switch(unsigned kind) {
  assert(kind < 5); // { dg-placement behind }
  switch (kind) {
  case 0:
    puts("zero");
    break;
  case 1:
    cells[1] = 3;
    break;
  case 2:
    cells[7]++;
    break;
  case 3:
    putchar('3');
    break;
  case 4:
    cells[9] *= 5;
    break;
  default:
    puts("other");
  }
}

int main(int argc, char **argv) {
  start(argc, argv);
  int size = opaque(64);
  cells[3] = opaque(1);
  printf("%d\n", range(is("range") ? 1U << 31 : 1, size));
  printf("%d\n", bound(is("bound") ? 9 : 4));
  printf("%d\n", null(is("null") ? NULL : cells));
  printf("%d\n", equal(is("equal") ? 0 : 2, size));
  by_switch(is("switch") ? 1U << 30 : 3);
}
