// SPDX-License-Identifier: GPL-3.0-or-later
// Inverts matrices by Boost.uBLAS's LU factorisation, with its index and size checks.
// on: -O2 -DBOOST_UBLAS_TYPE_CHECK=0 -DBOOST_UBLAS_INLINE=inline
// off: -O2 -DBOOST_UBLAS_TYPE_CHECK=0 -DBOOST_UBLAS_INLINE=inline -DNDEBUG
// library: Boost.uBLAS
#include "../suite/suite.h"

#include <boost/numeric/ublas/lu.hpp>
#include <boost/numeric/ublas/matrix.hpp>

namespace ublas = boost::numeric::ublas;

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 60, 300);
  const volatile size_t order = 64;
  unsigned seed = 1;
  double sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    ublas::matrix<double> factors(order, order);
    for (double &entry : factors.data())
      entry = next_fraction(&seed) - 0.5;
    ublas::permutation_matrix<size_t> pivots(order);
    ublas::lu_factorize(factors, pivots);
    ublas::matrix<double> inverse =
        ublas::identity_matrix<double>(order - (pass == run.faulty_pass)); // Fault: too small.
    ublas::lu_substitute(factors, pivots, inverse);
    sum += 1 / ublas::norm_frobenius(inverse);
  }
  printf("%.5e\n", sum);
}
