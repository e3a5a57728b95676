// SPDX-License-Identifier: GPL-3.0-or-later
// An index that passed when it was scanned ahead is overwritten before the loop uses it.
// { dg-sidecheck "--disable=assign" "helper=always" }
// { dg-run pass 0 }
// { dg-run fault 1 }
#include "inputs.h"

KERNEL void count(int *bins, int size, const int *index, long n) {
  for (long i = 0; i < n; i++) {
    assert(index[i] < size); // { dg-placement ahead }
    bins[index[i]] += 60;
  }
}

int main(int argc, char **argv) {
  static int bins[200], index[200] = {9};
  count(ARGUMENT(1) ? index : bins, 50, index, 100);
  printf("%d %d\n", bins[0], index[60]);
}
