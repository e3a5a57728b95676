// SPDX-License-Identifier: GPL-3.0-or-later
// An unsigned sum that wraps is not the sum of its operands.
// { dg-run pass 20 100 }
// { dg-run fault 4294967290 100 }
#include "inputs.h"

KERNEL unsigned long sum(unsigned offset, unsigned n, unsigned least) {
  unsigned long total = 0;
  for (unsigned i = 0; i < n; i++) {
    assert(i + offset >= least); // { dg-placement hoisted }
    total += i;
  }
  return total;
}

int main(int argc, char **argv) {
  printf("%lu\n", sum(ARGUMENT(1), ARGUMENT(2), 10));
}
