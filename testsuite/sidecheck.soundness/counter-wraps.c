// SPDX-License-Identifier: GPL-3.0-or-later
// A counter that wraps before it meets its limit starts again from the bottom.
// { dg-run pass 4294967200 }
// { dg-run fault 4294967295 }
#include "inputs.h"

KERNEL unsigned long sum(unsigned first, unsigned n, unsigned least) {
  unsigned long total = 0;
  for (unsigned i = first; i < n; i += 4) {
    assert(i >= least); // { dg-placement hoisted }
    total += i;
    if (total > 1UL << 44)
      break;
  }
  return total;
}

int main(int argc, char **argv) {
  printf("%lu\n", sum(4294967000U, ARGUMENT(1), 8));
}
