// SPDX-License-Identifier: GPL-3.0-or-later
// A loop that ends on != may step over its limit.
// { dg-run pass 90 }
// { dg-run fault 91 }
#include "inputs.h"

KERNEL unsigned long sum(unsigned long n, unsigned long size) {
  unsigned long total = 0;
  for (unsigned long i = 0; i != n; i += 3) {
    assert(i < size); // { dg-placement hoisted }
    total += i;
  }
  return total;
}

int main(int argc, char **argv) {
  printf("%lu\n", sum(ARGUMENT(1), 100));
}
