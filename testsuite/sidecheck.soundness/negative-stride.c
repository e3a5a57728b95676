// SPDX-License-Identifier: GPL-3.0-or-later
// With a negative stride the greatest subscript is the first.
// { dg-run pass 0 2 }
// { dg-run pass 99 -2 }
// { dg-run fault 100 -2 }
#include "inputs.h"

KERNEL long sum(long first, long stride, long n, long size) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    assert(first + i * stride < size); // { dg-placement hoisted }
    total += i;
  }
  return total;
}

int main(int argc, char **argv) {
  printf("%ld\n", sum(ARGUMENT(1), ARGUMENT(2), 40, 100));
}
