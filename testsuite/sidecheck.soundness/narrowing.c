// SPDX-License-Identifier: GPL-3.0-or-later
// A subscript that rises may still turn negative once it is narrowed.
// { dg-run pass 128 }
// { dg-run fault 129 }
#include "inputs.h"

KERNEL long sum(long n, int least) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    assert((signed char)i >= least); // { dg-placement hoisted }
    total += i;
  }
  return total;
}

int main(int argc, char **argv) {
  printf("%ld\n", sum(ARGUMENT(1), 0));
}
