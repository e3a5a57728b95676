// SPDX-License-Identifier: GPL-3.0-or-later
// The loop's header steps the counter and its latch is the whole body. The iteration whose test
// ends a strip must be the first of the next.
// { dg-options "-O2 -ftrapv" gcc<15 }
// Later releases vectorise the loop at -O2, and then the plain build does not trap.
// { dg-options "-O2 -ftrapv -fno-tree-vectorize" gcc>=15 }
// { dg-run pass 5 }
// { dg-run fault 2147483647 }
#include "../lib/kernels.h"

KERNEL void add(int *restrict out, const int *restrict in, int n) {
  for (int i = n; i-- > 0;)
    out[i] += in[i]; // { dg-placement hoisted "per strip" }
}

int main(int argc, char **argv) {
  start(argv);
  int *out = ints(5000), *in = ints(5000);
  out[1500] = 1, in[1500] = atoi(argv[1]);
  add(out, in, 5000);
}
