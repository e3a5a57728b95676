// SPDX-License-Identifier: GPL-3.0-or-later
// Thread-local data does not come out of the helper's stack, and no frame jumps over its guard.
// { dg-options "-O2" }
// { dg-run pass }
// { dg-run pass 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" helper }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include "support/costly.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
__thread char arena[6 << 20];
__attribute__((noinline)) static long weigh(const int *a, int depth) {
  int scratch[25000];
  for (int i = 0; i < 64; i++)
    scratch[i] = a[i] + depth;
  long below = depth ? weigh(a + 1, depth - 1) : 0;
  return below + scratch[below & 63];
}
__attribute__((noipa)) static unsigned long step(unsigned long x, int depth) {
  assert(weigh(table, depth) >= 0); // { dg-placement behind }
  return work(x);
}
int main(void) {
  enum { BYTES = 16 << 20 };
  unsigned long x = arena[5], changed = 0;
  fill(0);
  for (int i = 0; i < 200; i++)
    x = step(x, 10);
  char *volatile zeros = calloc(BYTES, 1); /* Mapped just below the helper's stack. */
  for (int i = 0; i < 200; i++)
    x = step(x, 40);
  for (long i = 0; i < BYTES; i++)
    changed += zeros[i] != 0;
  printf("%lu bytes changed, %lu\n", changed, x);
}
