// SPDX-License-Identifier: GPL-3.0-or-later
// Where each step rests on several earlier ones, the analysis must not follow every path.
// { dg-options "-O2 -fsanitize=null -fno-math-errno" }
#include <assert.h>

#define SIX_TIMES(x) x x x x x x

unsigned long narrowed_sums(unsigned long x, unsigned long y, unsigned long limit,
                            unsigned long *sums) {
  unsigned long sum;
#define STEP sum = x + y, assert(sum < limit), *sums++ = sum, x = y, y = (int)sum;
  SIX_TIMES(SIX_TIMES(STEP STEP)) // { dg-placement main }
  return y;
}

struct terms {
  double *at[36];
};

double many_pointers(const struct terms *terms, int n) {
  double x = 0;
  for (int i = 0; i < n; i++) {
#define TERM x = __builtin_sin(__builtin_cos(x + *terms->at[k++]));
    int k = 0;
    SIX_TIMES(SIX_TIMES(TERM)) // { dg-placement main }
  }
  return x;
}
