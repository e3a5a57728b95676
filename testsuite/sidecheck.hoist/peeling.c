// SPDX-License-Identifier: GPL-3.0-or-later
// A bound behind a pointer that the loop follows only under a condition. The checked loop runs
// until it has done so, and then the guard may.
// { dg-run pass previous valid 1000 } fast
// { dg-run fault previous valid 1002 }
// { dg-run pass previous wild 1 }
// { dg-run pass filter valid 1000 50 } fast
// { dg-run fault filter valid 4000 50 }
// { dg-run pass filter valid 1500 50 }
// { dg-run pass filter wild 1000 101 }
// { dg-run pass split valid 1000 50 } fast
// { dg-run fault split valid 4000 50 }
// { dg-run pass split wild 1000 101 }
// { dg-run pass padded valid 1000 } fast
// { dg-run fault padded valid 1001 }
// { dg-run pass moved valid 1000 }
// { dg-run fault moved valid 1002 }
#include "../lib/kernels.h"

KERNEL void previous(struct vector *v, int n) {
  for (int i = 0; i < n; i++)
    if (i > 0)
      AT(v, i - 1) += i; // { dg-placement hoisted }
}

KERNEL long filter(struct vector *kept, const int *from, int n, int least) {
  long k = 0;
  for (int i = 0; i < n; i++)
    if (from[i] >= least) {
      AT(kept, k) = from[i]; // { dg-placement proved|hoisted }
      k++;
    }
  return k;
}

// Having followed one pointer says nothing of the other.
KERNEL void split(struct vector *high, struct vector *low, const int *from, int n, int least) {
  for (int i = 0; i < n; i++)
    if (from[i] >= least)
      AT(high, i) = from[i]; // { dg-placement hoisted }
    else
      AT(low, i) = from[i]; // { dg-placement hoisted }
}

KERNEL long padded(const struct vector *v, int n, int reach) {
  long sum = 0;
  for (int i = 0; i < n; i++)
    for (int k = -reach; k <= reach; k++)
      if (i + k >= 0 && i + k < n)
        sum += AT(v, i + k); // { dg-placement proved|hoisted }
  return sum;
}

// The pointer that the peeled copy followed is no longer there when it ends.
KERNEL void moved(struct vector **place, struct vector **other, struct vector *next, int n) {
  for (int i = 0; i < n; i++) {
    if (i % 1000 == 1)
      AT(*place, i)++; // { dg-placement main }
    *other = i == 1 ? (struct vector *)8 : next;
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = strcmp(argv[2], "wild") == 0 ? (struct vector *)8 : vector_of(1000);
  if (is_case("previous"))
    previous(v, number(2));
  if (is_case("filter"))
    show(filter(v, ints(4000), number(2), number(3)));
  if (is_case("split"))
    split(v, vector_of(1000), ints(4000), number(2), number(3));
  if (is_case("padded"))
    show(padded(v, number(2), 2));
  if (is_case("moved"))
    moved(&v, &v, v, number(2));
}
