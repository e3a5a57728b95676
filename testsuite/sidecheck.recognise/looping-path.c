// SPDX-License-Identifier: GPL-3.0-or-later
// A failure path may hold a loop, whose own test is no check.
// { dg-run pass dumping 1000 }
// { dg-run fault dumping 1001 }
// { dg-run pass in_accessor 1000 }
// { dg-run fault in_accessor 1001 }
// { dg-run fault then_fail 1000 }
// { dg-run fault serve 990 }
#include "../lib/kernels.h"

KERNEL void dumping(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= v->size) {                  // { dg-placement hoisted }
      for (long k = 0; k < v->size; k++) // { dg-placement none }
        fprintf(stderr, "%d ", v->data[k]);
      abort();
    }
    v->data[i] += i;
  }
}

static inline int *element(struct vector *v, long i) {
  if (i >= v->size) { // { dg-placement hoisted }
    fprintf(stderr, "%ld is past the end of", i);
    for (long k = 0; k < v->size; k++)
      fprintf(stderr, " %d", v->data[k]);
    exit(3);
  }
  return &v->data[i];
}

KERNEL void in_accessor(struct vector *v, int n) {
  for (int i = 0; i < n; i++)
    *element(v, i) += i;
}

// A loop with checks of its own is work, whatever follows it.
KERNEL void then_fail(struct vector *v, int n) {
  if (n > 0) { // { dg-placement none }
    for (int i = 0; i < n; i++)
      AT(v, i)++; // { dg-placement proved|hoisted }
    exit(1);
  }
}

// So is one that stores, even if only a check can end it.
KERNEL void serve(struct vector *v, int n) {
  if (n == 0) // { dg-placement none }
    return;
  for (;; n++)
    for (int i = 0; i < n; i++) {
      assert(i < v->size); // { dg-placement hoisted }
      v->data[i]++;
    }
}

int main(int argc, char **argv) {
  start(argv);
  if (is_case("dumping"))
    dumping(vector_of(1000), number(1));
  if (is_case("in_accessor"))
    in_accessor(vector_of(1000), number(1));
  if (is_case("serve"))
    serve(vector_of(1000), number(1));
  if (is_case("then_fail"))
    then_fail(vector_of(1000), number(1));
}
