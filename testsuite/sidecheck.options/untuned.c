// SPDX-License-Identifier: GPL-3.0-or-later
// Without the step `tune`, no loop is unrolled that GCC would leave rolled.
// { dg-sidecheck "--disable=tune" }
// { dg-run pass 100 }
// { dg-run fault 101 }
// { dg-scan-dump threadfull1 {index\[d_\d+\]} }
#include "../lib/kernels.h"

KERNEL long walk(const struct vector *v, const long *extent, long n) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    total += AT(v, i); // { dg-placement main "too little" }
    long index[] = {i % 2, i % 3, i % 5, i % 7};
    for (int d = 0; d < 4; d++)
      assert(index[d] < extent[d]);
  }
  return total;
}

int main(int argc, char **argv) {
  static const long extent[] = {2, 3, 5, 7};
  start(argv);
  show(walk(vector_of(100), extent, strtol(argv[1], NULL, 10)));
}
