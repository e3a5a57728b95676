// SPDX-License-Identifier: GPL-3.0-or-later
// Counters that rise, fall and stride. The guard asks about the last value that a counter really
// takes, not about the loop's limit.
// { dg-run pass rising 1000 } fast
// { dg-run fault rising 1001 }
// { dg-run pass rising -5 }
// { dg-run pass falling 999 0 } fast
// { dg-run fault falling 1000 0 }
// { dg-run fault falling 999 -1 }
// { dg-run pass unsigned_countdown 1000 } fast
// { dg-run fault unsigned_countdown 1001 }
// { dg-run pass unsigned_countdown 0 }
// { dg-run pass by_three 1002 } fast
// { dg-run fault by_three 1003 }
// { dg-run pass by_step 1002 3 } fast
// { dg-run fault by_step 1003 3 }
// { dg-run fault by_step 10 -1 }
// { dg-run pass two_counters 500 } fast
// { dg-run fault two_counters 501 }
// { dg-run pass from_both_ends 999 } fast
// { dg-run fault from_both_ends 1000 }
#include "../lib/kernels.h"

KERNEL void rising(struct vector *v, int n) {
  for (int i = 0; i < n; i++)
    AT(v, i) += i; // { dg-placement hoisted "out of the loop on line 25" }
}

KERNEL void falling(struct vector *v, int high, int low) {
  for (int i = high; i >= low; i--)
    AT(v, i) += i; // { dg-placement hoisted }
}

KERNEL void unsigned_countdown(struct vector *v, size_t n) {
  for (size_t i = n; i-- > 0;) {
    assert(i < (size_t)v->size); // { dg-placement hoisted }
    v->data[i]++;
  }
}

KERNEL void by_three(struct vector *v, int n) {
  for (int i = 0; i < n; i += 3)
    AT(v, i)++; // { dg-placement hoisted }
}

KERNEL void by_step(struct vector *v, int n, int step) {
  for (int i = 0; i < n; i += step)
    AT(v, i)++; // { dg-placement hoisted }
}

KERNEL void two_counters(struct vector *v, int n) {
  for (int i = 0, k = 1; i < n; i++, k += 2)
    AT(v, k) = i; // { dg-placement hoisted }
}

KERNEL void from_both_ends(struct vector *v, long last) {
  for (long i = 0, j = last; i < j; i++, j--)
    AT(v, i) -= AT(v, j); // { dg-placement proved|hoisted }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  if (is_case("rising"))
    rising(v, number(1));
  if (is_case("falling"))
    falling(v, number(1), number(2));
  if (is_case("unsigned_countdown"))
    unsigned_countdown(v, number(1));
  if (is_case("by_three"))
    by_three(v, number(1));
  if (is_case("by_step"))
    by_step(v, number(1), number(2));
  if (is_case("two_counters"))
    two_counters(v, number(1));
  if (is_case("from_both_ends"))
    from_both_ends(v, number(1));
}
