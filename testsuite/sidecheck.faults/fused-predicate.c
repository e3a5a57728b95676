// SPDX-License-Identifier: GPL-3.0-or-later
// GCC may fuse the products in one copy of a predicate and not in another.
// { dg-require x86_64 cpu:fma cpu:avx2 }
// { dg-options "-O2 -mavx2 -mfma -lm" }
// { dg-run pass }
// { dg-run fault 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" helper }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include "support/costly.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static double a[N], b[N];

static inline double dot(long n) {
  double sum = 0;
  for (long i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

static inline long bits_of(double value) {
  long bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

__attribute__((noipa)) static double stored(long quads) {
  return dot(4 * quads);
}

__attribute__((noipa)) static unsigned long equal(unsigned long x, long quads, double expected) {
  assert(dot(4 * quads) == expected); // { dg-placement main "equality" }
  return work(x);
}

__attribute__((noipa)) static unsigned long same_bits(unsigned long x, long quads, long expected) {
  assert(bits_of(dot(4 * quads)) == expected); // { dg-placement main "equality" }
  return work(x);
}

__attribute__((noipa)) static unsigned long close_to(unsigned long x, long quads, double expected) {
  assert(fabs(dot(4 * quads) - expected) < 1e-6); // { dg-placement behind }
  // { dg-scan-dump sidecheck {= close_to\.slice\.\d+ \(&job} }
  return work(x);
}

int main(int argc, char **argv) {
  unsigned long x = 1;
  for (unsigned seed = 1; seed < 9; seed++) {
    unsigned r = seed;
    for (int i = 0; i < N; i++) {
      a[i] = (int)(r = r * 1664525 + 1013904223) / 4e9;
      b[i] = (int)(r = r * 1664525 + 1013904223) / 3e9;
    }
    double expected = stored(N / 4);
    for (int i = 0; i < 5; i++) {
      x = equal(x, N / 4, expected);
      x = same_bits(x, N / 4, bits_of(expected));
      x = close_to(x, N / 4, expected + (argc > 1 && seed == 7));
    }
  }
  printf("%lu\n", x);
}
