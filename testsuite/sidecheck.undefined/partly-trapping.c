// SPDX-License-Identifier: GPL-3.0-or-later
// With -fsanitize-trap, some checks of a loop end the program while others report and go on.
// { dg-require gcc>=13 }
// { dg-options "-O2 -fsanitize=undefined -fsanitize-trap=bounds" }
// { dg-options "-O2 -fsanitize=undefined -fsanitize-trap=signed-integer-overflow" }
// { dg-options "-O2 -fsanitize=undefined -fsanitize-trap=all" }
// { dg-run pass fill 100 0 }
// { dg-run fault fill 101 0 }
// { dg-run fault fill 100 -0x7fffffd0 }
// { dg-run fault fill 101 -0x7fffffd0 }
// { dg-run pass assumed 100 0 }
// { dg-run fault assumed 101 0 }
#include "../lib/kernels.h"

static struct { int cells[100], spare[8]; } table;

KERNEL void fill(int n, int first) {
  for (int i = 0; i < n; i++)
    table.cells[i] = first - i; // { dg-kind bounds hoisted } { dg-kind overflow hoisted }
}

KERNEL void assumed(int n, int first) {
  for (int i = 0; i < n; i++) {
    __attribute__((assume(first >= 0 && first < n)));
    table.cells[i] = first; // { dg-kind bounds hoisted }
  }
}

int main(int argc, char **argv) {
  start(argv);
  if (is_case("fill"))
    fill(number(1), number(2));
  if (is_case("assumed"))
    assumed(number(1), number(2));
  show(table.cells[99]);
}
