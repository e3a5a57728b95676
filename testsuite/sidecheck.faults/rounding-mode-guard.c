// SPDX-License-Identifier: GPL-3.0-or-later
// Under -frounding-math a quotient is invariant only in a loop that cannot change the mode.
// { dg-options "-O2 -frounding-math -lm" }
// { dg-run pass -1 }
// { dg-run fault 50 }
// { dg-sidecheck "--mode=exact" }
#include <assert.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>

struct ratio {
  long is_checked, size;
  double dividend, divisor, limit;
};

__attribute__((noipa)) long steady(const int *cells, long n, struct ratio r) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    assert(r.dividend / r.divisor <= r.limit); // { dg-placement hoisted }
    total += cells[i];
  }
  return total;
}

__attribute__((noipa)) long changing(const int *cells, long n, struct ratio r, long when) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    if (r.is_checked)
      assert(r.dividend / r.divisor <= r.limit); // { dg-placement main }
    assert(i < r.size);                          // { dg-placement main|hoisted }
    total += cells[i];
    if (__builtin_expect(i == when, 0))
      fesetround(FE_UPWARD);
  }
  return total;
}

int main(int argc, char **argv) {
  static int cells[100];
  volatile double three = 3;
  struct ratio third = {1, 100, 1, three, 1 / three};
  printf("%ld\n", steady(cells, 100, third));
  printf("%ld\n", changing(cells, 100, third, atol(argv[1])));
}
