// SPDX-License-Identifier: GPL-3.0-or-later
// A recovering check is reported once, though Sidecheck has had its loop unrolled.
// { dg-options "-O2 -fsanitize=undefined" }
// { dg-options "-O2 -fsanitize=undefined -fdump-statistics" }
// { dg-run pass 5 }
// { dg-run fault 2147483647 }
// { dg-scan-dump sidecheck_unroll {unrolling loop} }
#include "../lib/kernels.h"

KERNEL int mix(const int *data, int n, int offset) {
  int mixed = 0;
  for (int i = 0; i < n; i++) {
    int parts[] = {data[i] | 1, data[i] | 2, data[i] | 4};
    for (unsigned long d = 0; d < 3; d++)
      if (parts[d] > 0)
        mixed ^= parts[d] + offset + n / data[d + 1];
  }
  return mixed;
}

int main(int argc, char **argv) {
  start(argv);
  show(mix(ints(20), 20, atoi(argv[1])));
}
