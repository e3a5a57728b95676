// SPDX-License-Identifier: GPL-3.0-or-later
// Timing picks the copy of a loop, so both must round alike.
// { dg-require x86_64 }
// { dg-sidecheck "--disable=assign" }
#include <assert.h>

#define GATHER(type)                                                                               \
  type sum = 0;                                                                                    \
  for (int i = 0; i < n; i++) {                                                                    \
    assert(index[i] < size);                                                                       \
    sum += weight * x[index[i]];                                                                   \
  }                                                                                                \
  return sum

double strict(const double *x, const unsigned *index, int n, unsigned size, double weight) {
  GATHER(double); // { dg-placement ahead }
}

__attribute__((target("fma"))) double fused(const double *x, const unsigned *index, int n,
                                            unsigned size, double weight) {
  GATHER(double); // { dg-placement main "could round differently" }
}

__attribute__((target("fma"), optimize("fp-contract=off"))) double
not_fused(const double *x, const unsigned *index, int n, unsigned size, double weight) {
  GATHER(double); // { dg-placement ahead }
}

__attribute__((optimize("fast-math"))) double reassociated(const double *x, const unsigned *index,
                                                           int n, unsigned size, double weight) {
  GATHER(double); // { dg-placement main "could round differently" }
}

__attribute__((target("fma"), optimize("fast-math"))) long
integers(const long *x, const unsigned *index, int n, unsigned size, long weight) {
  GATHER(long); // { dg-placement ahead }
}
