// SPDX-License-Identifier: GPL-3.0-or-later
// GCC deletes an overflow check whose result is unused or known. Removing other checks, or testing
// in a guard, must not bring that about.
// { dg-options "-O2 -fsanitize=signed-integer-overflow -fno-sanitize-recover=all" }
// { dg-options "-O3 -ftrapv" }
// { dg-run pass invariant 0x7ffffffe }
// { dg-run fault invariant 0x7fffffff }
// { dg-run pass scaled 1 }
// { dg-run fault scaled 2 }
// { dg-run pass bound 99 }
// { dg-run fault bound 0x7fffffff }
// { dg-run pass strip_bound 101 }
// { dg-run fault strip_bound -2147483648 }
// { dg-run pass only_for_check 1 }
// { dg-run fault only_for_check 0x7fffffff }
// { dg-run pass compared_at_once 1 }
// { dg-run fault compared_at_once 0x7fffffff }
// { dg-run pass seldom_used 1 }
// { dg-run fault seldom_used 0x7fffffff }
#include "../lib/kernels.h"

#include <limits.h>

// Where these guards fail, GCC could tell that the fallback overflows.
KERNEL void invariant(int *to, int n, int value) {
  for (int i = 0; i < n; i++)
    to[i] = value + 1; // { dg-placement hoisted }
}

KERNEL void scaled(int *to, int n, int value) {
  for (int i = 0; i < n; i++)
    to[i] = value * 0x40000001; // { dg-placement hoisted }
}

KERNEL void bound(int *to, int last) {
  for (int i = 0; i < last + 1; i++) // { dg-placement proved|hoisted }
    to[i] = i;
}

KERNEL void strip_bound(int *restrict to, const int *from, int n) {
  for (int i = 0; i < n - 1; i++)
    to[i] = from[i] * 3; // { dg-placement hoisted "per strip" }
}

KERNEL void only_for_check(const int *from, int n, unsigned size) {
  for (int i = 0; i < n; i++)
    assert((from[i] * 3 & 7) < size); // { dg-kind assert hoisted }
}

// Without the assertion nothing at all uses the sum.
KERNEL void compared_at_once(const int *from, int n, int size) {
  for (int i = 0; i < n; i++) {
    int step = from[from[i] & 1] & INT_MAX;
    assert(size + step > 0); // { dg-kind assert hoisted }
  }
}

KERNEL int seldom_used(unsigned *to, const int *subscripts, int n, unsigned size, int when) {
  for (int i = 0; i < n; i++) {
    int value = subscripts[subscripts[i] & 1] * 3;
    assert((value & 7) < size); // { dg-kind assert hoisted }
    if (i == when)
      to[i] = value;
  }
  return 0;
}

int main(int argc, char **argv) {
  start(argv);
  int *to = ints(200), *from = ints(200), first = number(1);
  if (is_case("invariant"))
    invariant(to, 100, first);
  if (is_case("scaled"))
    scaled(to, 100, first);
  if (is_case("bound"))
    bound(to, first);
  if (is_case("strip_bound"))
    strip_bound(to, from, first);
  from[1] = first;
  if (is_case("only_for_check"))
    only_for_check(from, 100, 8);
  if (is_case("compared_at_once"))
    compared_at_once(from, 100, 8);
  if (is_case("seldom_used"))
    seldom_used((unsigned *)to, from, 100, 8, -1);
}
