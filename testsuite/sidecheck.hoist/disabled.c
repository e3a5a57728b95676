// SPDX-License-Identifier: GPL-3.0-or-later
// With `hoist` disabled a check stays in its loop, and others are still proved.
// { dg-sidecheck "--disable=hoist" }
// { dg-run pass 1000 }
// { dg-run fault 1001 }
#include "../lib/kernels.h"

KERNEL void reverse(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    assert(n - 1 - i >= 0); // { dg-placement proved }
    assert(i < v->size);    // { dg-placement main }
    v->data[i] = n - 1 - i;
  }
}

int main(int argc, char **argv) {
  start(argv);
  reverse(vector_of(1000), atoi(argv[1]));
}
