// SPDX-License-Identifier: GPL-3.0-or-later
// The remainder of a negative number is negative.
// { dg-run pass 0 }
// { dg-run fault -3 }
#include "inputs.h"

KERNEL long sum(int first, int n, int period) {
  long total = 0;
  for (int i = first; i < n; i++) {
    assert(i % period >= 0); // { dg-placement hoisted }
    total += i;
  }
  return total;
}

int main(int argc, char **argv) {
  printf("%ld\n", sum((int)ARGUMENT(1), 50, 7));
}
