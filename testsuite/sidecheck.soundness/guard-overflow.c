// SPDX-License-Identifier: GPL-3.0-or-later
// The last subscript, which the loop never gets to, does not fit in 64 bits.
// { dg-run pass 11 100 }
// { dg-run fault 0x4000000000000001 100 }
#include "inputs.h"

KERNEL long sum(long n, long stride, long size) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    assert(i * stride < size); // { dg-placement hoisted }
    total += i;
    if (total > 1000)
      break;
  }
  return total;
}

int main(int argc, char **argv) {
  printf("%ld\n", sum(ARGUMENT(1), 8, ARGUMENT(2)));
}
