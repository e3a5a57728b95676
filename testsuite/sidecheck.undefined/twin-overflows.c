// SPDX-License-Identifier: GPL-3.0-or-later
// Two lines that compute the same difference each report its overflow, though no handler that might
// write their operands is left between them.
// { dg-options "-O2 -fsanitize=undefined" }
// { dg-sidecheck "--mode=exact" }
// { dg-run pass 0 }
// { dg-run fault -2147483648 }
#include "../lib/kernels.h"

KERNEL int twins(const int *a, const int *b, int n, int shift) {
  int mixed = 0;
  for (int i = 0; i < n; i++) {
    mixed ^= a[i] - b[i];
    mixed |= 1 << shift; // { dg-placement hoisted }
    mixed &= a[i] - b[i];
  }
  return mixed;
}

int main(int argc, char **argv) {
  start(argv);
  int *a = ints(50), *b = ints(50);
  a[20] = atoi(argv[1]);
  b[20] = 1;
  show(twins(a, b, 50, argc));
}
