// SPDX-License-Identifier: GPL-3.0-or-later
// Unit tests replace __assert_fail with a function that jumps.
// { dg-run pass }
// { dg-run pass unsorted }
// { dg-sidecheck "" "helper=always" }
#include "support/scenario.h"
#include "support/sorted.h"

#include <setjmp.h>

static jmp_buf back;
unsigned long total;

NOINLINE void __assert_fail(const char *text, const char *file, unsigned line,
                            const char *function) {
  longjmp(back, 1);
}

__attribute__((noipa)) void add_up(const int *cells, int size) {
  assert(is_sorted(cells, size)); // { dg-placement main "may throw, jump or return" }
  for (int i = 0; i < 9000; i++)
    total = total * 3 + i;
}

int main(int argc, char **argv) {
  static int cells[4000];
  start(argc, argv);
  cells[3000] = -is("unsorted");
  if (!setjmp(back))
    add_up(cells, 4000);
  printf("%lu\n", total);
}
