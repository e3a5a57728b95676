// SPDX-License-Identifier: GPL-3.0-or-later
// Boost.uBLAS checks at every level of its expression templates, and streams before it throws.
// { dg-require <boost/numeric/ublas/matrix.hpp> }
// { dg-options "-O2 -std=gnu++17 -DBOOST_UBLAS_TYPE_CHECK=0 -DBOOST_UBLAS_INLINE=inline -w" }
// { dg-run pass 6 }
// { dg-run fault 5 }
// { dg-scan-dump-not mergephi2 {= boost::[^\n]*::(operator\(\)|operator\[\]|element|apply)} }
#include <boost/numeric/ublas/matrix.hpp>
#include <cstdio>
#include <cstdlib>

using Matrix = boost::numeric::ublas::matrix<double>;

[[gnu::noinline]] void update(Matrix &out, const Matrix &a, const Matrix &b) {
  noalias(out) = prod(a, trans(b)) + a;
  noalias(out) -= prod(b, a);
}

int main(int, char **argv) {
  Matrix out(6, 6), a(6, 6, 2.), b(6, std::atoi(argv[1]), 3.);
  update(out, a, b);
  std::printf("%g\n", out(2, 3));
}
