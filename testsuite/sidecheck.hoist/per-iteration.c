// SPDX-License-Identifier: GPL-3.0-or-later
// Checks on nearby indices that come from memory merge into one test for each iteration. When it
// fails, the original loop takes over, and makes the stores that come before the failure.
// { dg-sidecheck "--mode=exact" }
// { dg-run pass blocks 0 332 }
// { dg-run fault blocks 0 333 }
// { dg-run fault blocks 100 333 }
// { dg-run fault blocks 199 -1 }
// { dg-run fault blocks 100 0x55555556 }
// { dg-run pass neighbours 100 997 }
// { dg-run pass neighbours 100 2 }
// { dg-run fault neighbours 100 998 }
// { dg-run fault neighbours 100 1 }
#include "../lib/kernels.h"

KERNEL void blocks(struct vector *v, const int *node, int n) {
  for (int i = 0; i < n; i++) {
    long first = 3L * node[i];
    AT(v, first) += 1;     // { dg-placement hoisted "one test per iteration" }
    AT(v, first + 1) += 2; // { dg-placement proved|hoisted }
    AT(v, first + 2) += 3; // { dg-placement proved|hoisted }
  }
}

KERNEL long neighbours(struct vector *v, const int *centre, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    int c = centre[i];
    sum += AT(v, c - 2) + AT(v, c - 1); // { dg-placement proved|hoisted }
    AT(v, c) = i;                       // { dg-placement proved|hoisted }
    sum += AT(v, c + 1) + AT(v, c + 2); // { dg-placement hoisted "one test per iteration" }
  }
  return sum;
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  int *index = ints_below(200, 240);
  for (int i = 0; i < 200; i++)
    index[i] += 2;
  index[number(1)] = number(2);
  if (is_case("blocks"))
    blocks(v, index, 200);
  if (is_case("neighbours"))
    show(neighbours(v, index, 200));
}
