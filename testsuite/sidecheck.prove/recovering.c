// SPDX-License-Identifier: GPL-3.0-or-later
// A check whose handler returns proves nothing about what follows it.
// { dg-options "-O2 -fsanitize=bounds" }
// { dg-run pass 9 }
// { dg-run fault 10 }
#include <assert.h>
#include <stdlib.h>

struct {
  int cells[10], after;
} table;

int main(int argc, char **argv) {
  unsigned long i = strtoul(argv[1], NULL, 0);
  table.cells[i] = 1; // { dg-placement main }
  assert(i < 10);     // { dg-placement main }
}
