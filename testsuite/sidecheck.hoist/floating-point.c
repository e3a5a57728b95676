// SPDX-License-Identifier: GPL-3.0-or-later
// A guard raises no floating-point exception that the program would not.
// { dg-require x86_64 }
// { dg-options "-O2 -D_GNU_SOURCE -lm" }
// { dg-run pass 0 nan }
// { dg-run pass 0 0 }
// { dg-run pass 0 1e30 }
// { dg-run pass 1 2 }
// { dg-run fault 1 0 }
// { dg-run fault 1 500 }
#include "../lib/kernels.h"

#include <fenv.h>

KERNEL void scale(struct vector *v, const int *wanted, int n, double factor) {
  for (int i = 0; i < n; i++) {
    assert(i < v->size); // { dg-placement hoisted }
    if (wanted[i]) {
      assert(factor > 0);
      assert(1 / factor < 10);
      v->data[i] *= (int)factor;
    }
  }
}

KERNEL void shift(int *cells, const int *wanted, int n, int size, double distance) {
  for (int i = 0; i < n; i++) {
    assert(i < size); // { dg-placement hoisted }
    if (wanted[i]) {
      int k = i + (int)distance;
      assert(k < size); // { dg-placement main }
      cells[k]++;
    }
  }
}

int main(int argc, char **argv) {
  start(argv);
  double factor = strtod(argv[2], NULL);
  feenableexcept(FE_INVALID | FE_DIVBYZERO);
  const int *wanted = ints_below(1000, 1 + atoi(argv[1]));
  scale(vector_of(1000), wanted, 1000, factor);
  shift(ints(1010), wanted, 1000, 1010, factor);
}
