// SPDX-License-Identifier: GPL-3.0-or-later
// A program may replace the handler with one that throws, even under `enforce`.
// { dg-require gcc>=16 }
// { dg-options "-O2 -std=c++26 -fno-math-errno -fcontract-evaluation-semantic=enforce" }
// { dg-options "-O2 -std=c++26 -fno-math-errno -fcontract-evaluation-semantic=observe" }
// { dg-additional-sources support/throwing-handler.cc }
// { dg-run pass }
// { dg-run pass angle }
// { dg-run pass index }
// { dg-sidecheck "--disable=ahead,assign" "helper=always" }
#include "../sidecheck.behind/support/scenario.h"

static int steps_done;

NOINLINE void turn(int steps, int faulty_step) {
  for (int step = 0; step < steps; step++) {
    const double angle = input(step == faulty_step);
    contract_assert(COSTLY(angle)); // { dg-placement main }
    steps_done++;
  }
}

NOINLINE void fill(int *cells, int size, int count) {
  for (int i = 0; i < count; i++) {
    contract_assert(i < size); // { dg-placement hoisted }
    cells[i] = i;
  }
}

int main(int argc, char **argv) {
  start(argc, argv);
  static int cells[200];
  try {
    turn(opaque(3000), is("angle") ? 2500 : -1);
    fill(cells, opaque(100), is("index") ? 110 : 100);
  } catch (unsigned line) {
    printf("violated on line %u\n", line);
  }
  printf("%d %d %d\n", steps_done, cells[99], cells[100]);
}
