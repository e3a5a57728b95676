// SPDX-License-Identifier: GPL-3.0-or-later
// Loops that write what their checks read. The helper would see only the old, harmless values.
// { dg-options "-O2 -ffp-contract=off -lm" }
// { dg-sidecheck "--disable=assign" "helper=always" helper }
// { dg-run pass histogram 10000 }
// { dg-run fault histogram 5000 }
// { dg-run pass next_element 20000 }
// { dg-run fault next_element 9000 }
// { dg-run pass through_pointer 20000 }
// { dg-run fault through_pointer 9000 }
// { dg-run pass through_restrict 20000 }
// { dg-run fault through_restrict 9000 }
// { dg-run pass through_libm 2000 }
// { dg-run fault through_libm 1000 }
#include "../lib/kernels.h"

#include <math.h>

// An overlap test decides.
KERNEL void histogram(int *counts, int bins, const int *index, int n) {
  for (int i = 0; i < n; i++) {
    int k = index[i];
    assert(k >= 0 && k < bins); // { dg-placement ahead }
    counts[k] += bins;
  }
}

KERNEL void next_element(int *index, int n, int size) {
  for (int i = 0; i < n; i++) {
    // { dg-placement main "may be written by the store.* on line 32, 1 iteration earlier" .+1 }
    assert(index[i] < size);
    index[i + 1] = index[i] + 1;
  }
}

// In these two the store misses what its own iteration reads, and hits what the next one does.
KERNEL void through_pointer(int *p, const int *end, int size) {
  for (; p != end; p++) {
    assert(p[0] < size); // { dg-placement main "may be written by the store" }
    p[1] = p[0] + 1;
  }
}

static inline void advance(int *restrict next, const int *restrict now, int size) {
  assert(*now < size); // { dg-placement main "may be written by the store" }
  *next = *now + 1;
}

KERNEL void through_restrict(int *index, long n, int size) {
  for (long i = 0; i < n; i++)
    advance(index + i + 1, index + i, size);
}

KERNEL double through_libm(int *p, const int *end, int size) {
  double sum = 0, growing = 1;
  for (; p != end; p++) {
    assert(p[0] < size); // { dg-placement main "may be written by the call" }
    sum += frexp(growing *= 1.0725, p + 1);
  }
  return sum;
}

int main(int argc, char **argv) {
  start(argv);
  int *index = ints_below(11000, 1000);
  if (is_case("histogram"))
    histogram(index + number(1), 1000, index, 10000);
  if (is_case("next_element"))
    next_element(index, 10000, number(1));
  if (is_case("through_pointer"))
    through_pointer(index, index + 10000, number(1));
  if (is_case("through_restrict"))
    through_restrict(index, 10000, number(1));
  if (is_case("through_libm"))
    printf("%.3f\n", through_libm(index, index + 10000, number(1)));
}
