// SPDX-License-Identifier: GPL-3.0-or-later
// A Kalman filter with scalar updates in Boost.uBLAS, whose index and size checks throw.
// on: -O2 -DBOOST_UBLAS_TYPE_CHECK=0 -DBOOST_UBLAS_INLINE=inline
// off: -O2 -DBOOST_UBLAS_TYPE_CHECK=0 -DBOOST_UBLAS_INLINE=inline -DNDEBUG
// shape: loops
// library: Boost.uBLAS
// target: 1.25
#include "suite.h"

#include <boost/numeric/ublas/matrix.hpp>
#include <boost/numeric/ublas/vector.hpp>
#include <cstdio>
namespace ublas = boost::numeric::ublas;
using Matrix = ublas::matrix<double>;
using Vector = ublas::vector<double>;

struct Filter {
  Matrix F, Q, P, FP;
  Vector x, next, gain;
  explicit Filter(size_t n)
      : F(n, n), Q(n, n, 0.), P(n, n, 0.), FP(n, n), x(n, 0.), next(n), gain(n) {
    for (size_t i = 0; i < n; i++) {
      for (size_t j = 0; j < n; j++)
        F(i, j) = i == j ? .9 : .05 / (1 + i + 2 * j);
      Q(i, i) = .01, P(i, i) = 1;
    }
  }
  [[gnu::noinline]] void predict() {
    noalias(next) = prod(F, x);
    x.swap(next);
    noalias(FP) = prod(F, P);
    noalias(P) = prod(FP, trans(F)) + Q;
  }
  [[gnu::noinline]] void observe(const Vector &h, double z) {
    noalias(gain) = prod(P, h);
    double variance = inner_prod(h, gain) + .25, surprise = z - inner_prod(h, x);
    noalias(x) += gain * (surprise / variance);
    noalias(P) -= outer_prod(gain, gain) / variance;
  }
};

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 40, 700, 7000);
  volatile size_t states = 24;
  unsigned seed = states;
  auto draw = [&] { return ((seed = seed * 1664525 + 1013904223) >> 8) / 16777216.; };
  Filter filter(states);
  Vector h(states);
  for (int step = 0; step < run.passes; step++) {
    if (step == run.faulty_pass)
      h.resize(states - 1); // Fault: a sensor row that is too short.
    for (double &v : h)
      v = draw();
    filter.predict();
    filter.observe(h, 3 + draw());
  }
  std::printf("%.4e\n", sum(filter.x));
}
