// SPDX-License-Identifier: GPL-3.0-or-later
// A step that the loop computes after its checks tells nothing about them, although it is the same
// in every iteration: what is known of it may be known only because they passed.
// { dg-run pass by_quotient 100 7 }
// { dg-run fault by_quotient 100 0 }
// { dg-run pass by_minimum 2 3 }
// { dg-run fault by_minimum 0 3 }
// { dg-run fault by_minimum 2 -1 }
#include "../lib/kernels.h"

KERNEL void by_quotient(int *cells, size_t n, size_t total, size_t parts) {
  for (size_t i = 0; i < n; i += total / parts) {
    assert(parts != 0); // { dg-placement hoisted|main }
    cells[i] = 1;
  }
}

KERNEL void by_minimum(int *cells, int n, int a, int b) {
  for (int i = 0; i < n; i += a < b ? a : b) {
    assert(a > 0); // { dg-placement hoisted|main }
    assert(b > 0); // { dg-placement hoisted|main }
    cells[i] = 1;
  }
}

int main(int argc, char **argv) {
  start(argv);
  if (is_case("by_quotient"))
    by_quotient(ints(100), 100, number(1), number(2));
  if (is_case("by_minimum"))
    by_minimum(ints(100), 100, number(1), number(2));
}
