// SPDX-License-Identifier: GPL-3.0-or-later
// After the first report the absolute value is negative, which GCC has ruled out. The sum does not
// overflow, and must not be reported.
// { dg-options "-O2 -fsanitize=undefined" }
// { dg-run pass 5 }
// { dg-run fault -2147483648 }
#include "../lib/kernels.h"

KERNEL void add_magnitudes(const long *in, long *out, long n) {
  for (long i = n; i > 0; i--) {
    int magnitude = __builtin_abs((int)in[i - 1]);
    out[i - 1] += magnitude + 100; // { dg-placement hoisted|proved|main }
  }
}

int main(int argc, char **argv) {
  long in = atol(argv[1]), out = 0;
  add_magnitudes(&in, &out, 1);
  show(out);
}
