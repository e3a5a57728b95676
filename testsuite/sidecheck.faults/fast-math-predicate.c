// SPDX-License-Identifier: GPL-3.0-or-later
// Under -ffast-math a second copy of a predicate may add up in another order.
// { dg-require x86_64 cpu:avx2 }
// { dg-options "-O2 -mavx2 -ffast-math" }
// { dg-run pass }
// { dg-run fault 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include "support/costly.h"

#include <assert.h>
#include <stdio.h>

static double a[N], weight[N] = {1, 1, 1};

static inline double sum(long n) {
  double total = 0;
  for (long i = 0; i < n; i++)
    total += a[i] * weight[i];
  return total;
}

__attribute__((noipa)) static unsigned long step(unsigned long x, long quads) {
  assert(sum(4 * quads) < 1); // { dg-placement main "regroup" }
  return work(x);
}

static inline int is_bounded(long n) {
  for (long i = 0; i < n; i++)
    if (a[i] > 1e30)
      return 0;
  return 1;
}

// Comparisons alone are not rounded.
__attribute__((noipa)) static unsigned long compares(unsigned long x, long n) {
  assert(is_bounded(n)); // { dg-placement behind }
  return work(x);
}

int main(int argc, char **argv) {
  unsigned long x = 1;
  for (int i = 0; i < 20; i++) {
    // The sum is 1, but the 1 is absorbed if the terms are added from left to right.
    a[0] = 1e20, a[1] = argc > 1 && i == 15, a[2] = -1e20;
    x = compares(step(x, N / 4), N);
  }
  printf("%lu\n", x);
}
