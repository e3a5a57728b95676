// SPDX-License-Identifier: GPL-3.0-or-later
// A guard may read a bound that sits under a condition if the program is sure to touch the same
// structure anyway, but only after the checks that come before that access.
// { dg-run pass other_field valid 1000 } fast
// { dg-run fault other_field valid 1002 }
// { dg-run pass other_field null 0 }
// { dg-run pass both_arms valid 1000 } fast
// { dg-run fault both_arms valid 1001 }
// { dg-run fault after_a_check null 10 }
// { dg-run pass after_a_check valid 1000 }
// { dg-run fault after_a_check valid 1002 }
#include "../lib/kernels.h"

KERNEL void other_field(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    v->data[i]++;
    if (i > 0)
      AT(v, i - 1) += i; // { dg-placement hoisted }
  }
}

KERNEL void both_arms(struct vector *v, const int *from, int n) {
  for (int i = 0; i < n; i++)
    if (from[i] > 50)
      AT(v, i) += from[i]; // { dg-placement hoisted }
    else
      AT(v, i) /= 3; // { dg-placement hoisted }
}

KERNEL void after_a_check(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i > 0)
      AT(v, i - 1) += i;
    assert(v != NULL);
    v->data[i]++;
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = strcmp(argv[2], "null") == 0 ? NULL : vector_of(1000);
  if (is_case("other_field"))
    other_field(v, number(2));
  if (is_case("both_arms"))
    both_arms(v, ints(1001), number(2));
  if (is_case("after_a_check"))
    after_a_check(v, number(2));
}
