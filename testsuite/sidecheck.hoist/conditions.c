// SPDX-License-Identifier: GPL-3.0-or-later
// A guard respects the conditions around a check, so that a correct program takes the fast copy.
// { dg-run pass previous 1000 0 } fast
// { dg-run fault previous 1000 -1 }
// { dg-run fault previous 1002 0 }
// { dg-run pass next 1000 }
// { dg-run fault next 1001 }
// { dg-run pass all_but_the_ends 1000 } fast
// { dg-run fault all_but_the_ends 1001 }
// { dg-run pass wrap_around 1000 } fast
// { dg-run fault wrap_around 1001 }
// { dg-run pass optional 1000 0 } fast
// { dg-run fault optional 1000 1 }
// { dg-run pass optional 10 1 }
// { dg-run pass padded 1000 } fast
// { dg-run fault padded 1001 }
// { dg-run pass by_data 1000 } fast
// { dg-run fault by_data 1001 }
#include "../lib/kernels.h"

KERNEL void previous(struct vector v, int n, int first) {
  for (int i = 0; i < n; i++)
    if (i > first)
      AT(&v, i - 1) += i; // { dg-placement hoisted }
}

KERNEL void next(struct vector v, int n) {
  for (int i = 0; i < n; i++)
    if (i + 1 < n)
      AT(&v, i + 1) += i; // { dg-placement hoisted }
}

KERNEL void all_but_the_ends(struct vector v, int n) {
  for (int i = 0; i < n; i++) {
    if (i == 0 || i == n - 1)
      continue;
    AT(&v, i - 1) ^= AT(&v, i + 1); // { dg-placement proved|hoisted }
  }
}

KERNEL void wrap_around(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    int right = i + 1 == n ? 0 : i + 1;
    AT(v, right) += i; // { dg-placement hoisted }
  }
}

// The short vector matters only if it is used.
KERNEL void optional(struct vector *v, struct vector *weights, int n, int is_weighted) {
  for (int i = 0; i < n; i++) {
    AT(v, i)++; // { dg-placement hoisted }
    if (is_weighted)
      v->data[i] *= AT(weights, i); // { dg-placement hoisted }
  }
}

KERNEL long padded(struct vector v, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++)
    for (int k = -2; k <= 2; k++)
      if (i + k >= 0 && i + k < n)
        sum += AT(&v, i + k); // { dg-placement proved|hoisted }
  return sum;
}

KERNEL void by_data(struct vector *v, const int *flags, int n) {
  for (int i = 0; i < n; i++) {
    assert(v->size > 0); // { dg-placement hoisted }
    if (flags[i] != 7)
      AT(v, i)++; // { dg-placement hoisted }
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  if (is_case("previous"))
    previous(*v, number(1), number(2));
  if (is_case("next"))
    next(*v, number(1));
  if (is_case("all_but_the_ends"))
    all_but_the_ends(*v, number(1));
  if (is_case("wrap_around"))
    wrap_around(v, number(1));
  if (is_case("optional"))
    optional(v, vector_of(10), number(1), number(2));
  if (is_case("padded"))
    show(padded(*v, number(1)));
  if (is_case("by_data"))
    by_data(v, ints_below(1001, 3), number(1));
}
