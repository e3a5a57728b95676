// SPDX-License-Identifier: GPL-3.0-or-later
// The first sum is stored and overwritten. In the plain build only the checks of pointers between
// the two stores keep it, and its report, alive.
// { dg-options "-O2 -fsanitize=undefined" }
// { dg-run pass 5 }
// { dg-run fault 2147483647 }
#include "../lib/kernels.h"

KERNEL void twice(int *restrict out, const int *restrict in, long n) {
  for (long i = 0; i < n; i++) {
    out[i] = in[i] + 7; // { dg-placement hoisted|proved|main }
    out[i] = in[i] / 2; // { dg-placement hoisted|proved }
  }
}

int main(int argc, char **argv) {
  start(argv);
  int *out = ints(5000), *in = ints(5000);
  in[1500] = atoi(argv[1]);
  twice(out, in, 5000);
}
