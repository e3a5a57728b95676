// SPDX-License-Identifier: GPL-3.0-or-later
// A thread that has a helper gains no signal stack, so an SA_ONSTACK handler runs where it did.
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
#include <signal.h>
#include <stdio.h>
static volatile int sum;
static void handler(int number) {
  volatile char scratch[1 << 20];
  for (int i = sizeof scratch; i-- > 0;)
    scratch[i] = number;
  sum = scratch[0];
}
__attribute__((noipa)) static unsigned long step(unsigned long x) {
  assert(is_sorted(table, N)); // { dg-placement behind }
  return work(x);
}
int main(void) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK};
  unsigned long x = 1;
  sigaction(SIGUSR1, &action, 0), fill(0);
  for (int i = 0; i < 300; i++)
    x = step(x);
  raise(SIGUSR1);
  stack_t stack;
  sigaltstack(0, &stack);
  printf("%lu %d %d\n", x, sum, stack.ss_flags);
}
