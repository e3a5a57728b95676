// SPDX-License-Identifier: GPL-3.0-or-later
// Each of these would hold for unbounded natural numbers, and fails on a machine.
// { dg-options "-O2 -fwrapv" }
// { dg-sidecheck "--mode=exact --disable=hoist" }
// { dg-run pass sum 1 2 }
// { dg-run fault sum 0xffffffff 2 }
// { dg-run pass signed_sum 1 2 }
// { dg-run fault signed_sum 0x7fffffff 2 }
// { dg-run pass narrowed 1 2 }
// { dg-run fault narrowed 255 256 }
// { dg-run pass halved 3 0 }
// { dg-run fault halved -3 0 }
// { dg-run pass modulo 3 2 }
// { dg-run fault modulo 3 -2 }
// { dg-run pass magnitude -3 0 }
// { dg-run fault magnitude -0x80000000 0 }
#include "../lib/kernels.h"

KERNEL void sum(unsigned a, unsigned b) {
  assert(a + b >= a); // { dg-placement main }
}

KERNEL void signed_sum(int a, int b) {
  if (b > 0)
    assert(a + b > a); // { dg-placement main }
}

KERNEL void narrowed(unsigned a, unsigned b) {
  if (a < b)
    assert((unsigned char)a < (unsigned char)b); // { dg-placement main }
}

KERNEL void halved(int a) {
  assert(a / 2 * 2 <= a); // { dg-placement main }
}

KERNEL void modulo(int a, int b) {
  assert(a % b < b); // { dg-placement main }
}

KERNEL void magnitude(int a, int floor) {
  if (floor <= 0)
    assert((a < 0 ? -a : a) >= floor); // { dg-placement main }
}

int main(int argc, char **argv) {
  start(argv);
  if (is_case("sum"))
    sum(number(1), number(2));
  if (is_case("signed_sum"))
    signed_sum(number(1), number(2));
  if (is_case("narrowed"))
    narrowed(number(1), number(2));
  if (is_case("halved"))
    halved(number(1));
  if (is_case("modulo"))
    modulo(number(1), number(2));
  if (is_case("magnitude"))
    magnitude(number(1), number(2));
}
