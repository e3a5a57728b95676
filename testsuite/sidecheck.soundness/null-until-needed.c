// SPDX-License-Identifier: GPL-3.0-or-later
// A guard reads a bound only if the loop would.
// { dg-run pass 0 0 }
// { dg-run pass 50 1 }
// { dg-run pass 50 0 }
// { dg-run fault 51 1 }
#include "inputs.h"

KERNEL long sum(const long *size, long n, int is_bounded) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    if (is_bounded)
      assert(i < *size); // { dg-placement hoisted }
    total += i;
  }
  return total;
}

KERNEL long sum_from(const long *size, long n, long from) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    if (i * i > from)
      assert(i < *size);
    total += i;
  }
  return total;
}

int main(int argc, char **argv) {
  long size = 50;
  printf("%ld\n", sum_from(NULL, ARGUMENT(1), 10000));
  printf("%ld\n", sum(ARGUMENT(2) ? &size : NULL, ARGUMENT(1), (int)ARGUMENT(2)));
}
