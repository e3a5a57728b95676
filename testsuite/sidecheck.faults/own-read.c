// SPDX-License-Identifier: GPL-3.0-or-later
// A program may give its own functions the names that ISO C leaves free. libhelper calls none.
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
static int calls;
#define OWN(name)                                                                                  \
  int name(void) {                                                                                 \
    return calls++, 0;                                                                             \
  }
// clang-format off
OWN(read) OWN(open) OWN(close) OWN(mmap) OWN(syscall) OWN(getpid) OWN(getrlimit) OWN(sigaction)
OWN(clock_gettime) OWN(pthread_create) OWN(pthread_atfork) OWN(secure_getenv) OWN(sched_yield)
    // clang-format on
    __attribute__((noipa)) static unsigned long step(unsigned long x) {
  assert(is_sorted(table, N)); // { dg-placement behind }
  return work(x);
}
int main(void) {
  unsigned long x = 1;
  fill(0);
  for (int i = 0; i < 300; i++)
    x = step(x);
  printf("%lu, %d calls\n", x, calls);
}
