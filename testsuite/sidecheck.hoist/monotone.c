// SPDX-License-Identifier: GPL-3.0-or-later
// Variables and subscripts that are not affine, but move one way or keep within bounds.
// { dg-run pass filter 1000 } fast
// { dg-run fault filter 1001 }
// { dg-run pass partition 999 } fast
// { dg-run fault partition 1000 }
// { dg-run pass merge 400 600 } fast
// { dg-run fault merge 401 600 }
// { dg-run pass least 1000 } fast
// { dg-run fault least 1001 }
// { dg-run pass squares 32 } fast
// { dg-run fault squares 33 }
// { dg-run pass ring 1000 } fast
// { dg-run fault ring 1001 }
// { dg-run pass masked 511 } fast
// { dg-run fault masked 1023 }
#include "../lib/kernels.h"

KERNEL int filter(struct vector kept, const int *from, int n) {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (from[i] >= 0) {
      AT(&kept, k) = from[i]; // { dg-placement hoisted }
      k++;
    }
  return k;
}

KERNEL long partition(struct vector *v, long low, long high, int pivot) {
  long boundary = low;
  for (long i = low; i <= high; i++) {
    int item = AT(v, i); // { dg-placement hoisted }
    if (item < pivot) {
      v->data[i] = AT(v, boundary); // { dg-placement proved|hoisted }
      v->data[boundary++] = item;
    }
  }
  return boundary;
}

KERNEL void merge(struct vector to, struct vector *a, long m, struct vector *b, long n) {
  for (long i = 0, j = 0, k = 0; i < m && j < n; k++)
    if (AT(a, i) <= AT(b, j))    // { dg-placement hoisted }
      AT(&to, k) = a->data[i++]; // { dg-placement hoisted }
    else
      AT(&to, k) = b->data[j++]; // { dg-placement hoisted }
}

KERNEL long least(struct vector *v, long n) {
  long best = 0;
  for (long i = 1; i < n; i++)
    if (AT(v, i) < AT(v, best)) // { dg-placement proved|hoisted }
      best = i;
  return best;
}

KERNEL void squares(struct vector *v, int n) {
  for (int i = 0; i < n; i++)
    AT(v, i * i)++; // { dg-placement proved|hoisted }
}

KERNEL void ring(struct vector *v, int n, int length) {
  for (int i = 0; i < n; i++)
    AT(v, i % length)++; // { dg-placement proved|hoisted }
}

KERNEL void masked(struct vector *v, unsigned n, unsigned mask) {
  for (unsigned i = 0; i < n; i++)
    AT(v, i * 5 & mask)++; // { dg-placement hoisted }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  if (is_case("filter"))
    show(filter(*v, ints(1001), number(1)));
  if (is_case("partition"))
    show(partition(v, 0, number(1), 50));
  if (is_case("merge")) {
    struct vector *a = vector_of(400), *b = vector_of(600);
    b->data[599] = 1000;
    merge(*v, a, number(1), b, number(2));
  }
  if (is_case("least"))
    show(least(v, number(1)));
  for (int round = 0; round < 30 && is_case("squares"); round++)
    squares(v, number(1));
  if (is_case("ring"))
    ring(v, 3000, number(1));
  if (is_case("masked"))
    masked(v, 3000, number(1));
}
