// SPDX-License-Identifier: GPL-3.0-or-later
// The program's own version of a library function may do anything, even as a built-in.
// { dg-options "-O2" }
// { dg-options "-O2 -flto" }
// { dg-run pass }
// { dg-run pass 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include "support/costly.h"

#include <assert.h>
#include <setjmp.h>
#include <stdio.h>

static jmp_buf back;
static unsigned long total;
static __thread int calls;

__attribute__((noipa)) void abort(void) {
  longjmp(back, 1);
}

__attribute__((noipa)) double atan(double x) {
  calls++;
  return x;
}

__attribute__((noipa)) static void by_name(void) {
  if (!is_sorted(table, N)) // { dg-placement main "may throw, jump" }
    abort();
  total = work(total);
}

__attribute__((noipa)) static void by_built_in(void) {
  if (!is_sorted(table, N)) // { dg-placement main "may throw, jump" }
    __builtin_abort();
  total = work(total);
}

__attribute__((noipa)) static void in_predicate(double x) {
  for (int i = 0; i < 1000; i++) {
    assert(__builtin_atan(x + i) * __builtin_atan(x - i) < 99); // { dg-placement main }
    total = total * 3 + i;
  }
}

int main(int argc, char **argv) {
  fill(argc > 1);
  if (!setjmp(back))
    by_name();
  if (!setjmp(back))
    by_built_in();
  in_predicate(argc);
  printf("%lu, %d calls\n", total, *(volatile int *)&calls);
}
