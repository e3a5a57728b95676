// SPDX-License-Identifier: GPL-3.0-or-later
// Where each step rests on several earlier ones, the analysis must not follow every path.
// { dg-options "-O2" }
#include <assert.h>

#define SIX_TIMES(x) x x x x x x

unsigned long narrowed_sums(unsigned long x, unsigned long y, unsigned long limit,
                            unsigned long *sums) {
  unsigned long sum;
#define STEP sum = x + y, assert(sum < limit), *sums++ = sum, x = y, y = (int)sum;
  SIX_TIMES(SIX_TIMES(STEP STEP)) // { dg-placement main }
  return y;
}
