// SPDX-License-Identifier: GPL-3.0-or-later
// A strict comparison fails at equality.
// { dg-run pass 100 }
// { dg-run fault 101 }
#include "inputs.h"

KERNEL long sum(long n, long size) {
  long total = 0;
  for (long i = 1; i <= n; i++) {
    assert(i < size); // { dg-placement hoisted }
    total += i;
  }
  return total;
}

int main(int argc, char **argv) {
  printf("%ld\n", sum(ARGUMENT(1), 101));
}
