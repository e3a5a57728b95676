// SPDX-License-Identifier: GPL-3.0-or-later
// A loop goes ahead only if that pays: by its costs at compile time, and by its length at run time.
// { dg-sidecheck "" "" no-helper }
// { dg-run pass 100 999 }
// { dg-run fault 100 1000 }
#include "../lib/kernels.h"

KERNEL void any_length(long *counts, const int *index, int n, int size) {
  for (int i = 0; i < n; i++) {
    assert(index[i] < size); // { dg-placement ahead }
    counts[index[i]]++;
  }
}

KERNEL void always_short(long *counts, const int *index, int size) {
  for (int i = 0; i < 40; i++) {
    assert(index[i] < size); // { dg-placement main }
    counts[index[i]]++;
  }
}

KERNEL void slow_body(long *counts, const int *index, int n, int size) {
  for (int i = 0; i < n; i++) {
    assert(index[i] < size); // { dg-placement main }
    counts[index[i]] += n / (i + 1) + n / (i + 2) + n / (i + 3) + n / (i + 4);
  }
}

int main(int argc, char **argv) {
  start(argv);
  static long counts[1001];
  int n = atoi(argv[1]), *index = ints_below(n, 1000);
  index[n - 1] = atoi(argv[2]);
  for (int round = 0; round < 10000; round++)
    any_length(counts, index, n, 1000);
  always_short(counts, index, 1000);
  slow_body(counts, index, n, 1000);
  show(counts[index[0]]);
}
