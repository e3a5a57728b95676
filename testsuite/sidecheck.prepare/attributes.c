// SPDX-License-Identifier: GPL-3.0-or-later
// An outlined failure path has other parameters than its function, and no vector variants.
// { dg-options "-O2 -fopenmp-simd" }
// { dg-run pass 3 }
// { dg-run fault 4 }
// { dg-scan-dump optimized "at.failure" }
// { dg-scan-dump-not optimized {_ZGV\w*_at.failure} }
#include <stdio.h>
#include <stdlib.h>

#pragma omp declare simd uniform(cells, size, step) linear(i : step) aligned(cells : 16)
double at(int i, double bias, const double *cells, int step, int size) {
  if (i >= size) {
    fprintf(stderr, "bad index %d\n", i);
    fprintf(stderr, "in %s, line %d\n", __func__, __LINE__);
    fflush(stderr);
    abort();
  }
  return cells[i] + bias;
}

int main(int argc, char **argv) {
  static _Alignas(16) const double cells[4] = {1, 2, 3, 4};
  printf("%g\n", at(atoi(argv[argc - 1]), .5, cells, 1, 4));
}
