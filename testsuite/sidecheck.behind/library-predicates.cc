// SPDX-License-Identifier: GPL-3.0-or-later
// A library's predicate has cheap checks of its own: under a condition, or in a template that is
// not inlined and that the linker may take from another file.
// { dg-options "-O2" }
// { dg-options "-O2 -g -flto" }
// { dg-additional-sources support/other-copy.cc }
// { dg-run pass }
// { dg-run fault sum }
// { dg-run fault stride }
// { dg-run fault order }
// { dg-run fault cell }
// { dg-sidecheck "--disable=ahead" "helper=always" helper }
// { dg-sidecheck "" }
#include "support/ascends.h"
#include "support/scenario.h"
#include "support/sorted.h"

static inline long sum_of(const int *cells, int size, int stride) {
  if (size == 0)
    return 0;
  assert(stride > 0); // { dg-placement main }
  long sum = 0;
  for (int i = 0; i < size; i++)
    sum += cells[i * stride];
  return sum;
}

__attribute__((noipa)) unsigned conditional(const int *cells, int size, int stride) {
  assert(sum_of(cells, size, stride) == 0); // { dg-placement behind "trip counts" }
  return work(size);
}

__attribute__((noipa)) unsigned templated(const int *cells, int size) {
  assert(ascends(cells, size)); // { dg-placement behind }
  return work(size);
}

int main(int argc, char **argv) {
  static int cells[4000];
  start(argc, argv);
  printf("%u\n", conditional(cells, 0, 0));
  cells[3000] = is("sum");
  printf("%u\n", conditional(cells, 4000, !is("stride")));
  cells[3000] = is("order") - is("cell");
  printf("%u\n", templated(cells, 4000));
}
