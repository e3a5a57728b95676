// SPDX-License-Identifier: GPL-3.0-or-later
// Runs power iteration on a symmetric matrix seen in a turning basis. Each pass asserts with
// Eigen's own predicates that the matrix is still symmetric and the basis still orthonormal.
// on: -O2 -I/usr/include/eigen3
// off: -O2 -I/usr/include/eigen3 -DNDEBUG
// library: Eigen
#include "suite.h"

#include <Eigen/Core>
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// Returns the dominant eigenvalue of Q' A Q, as far as STEPS steps from START find it.
[[gnu::noinline]] double dominant(const MatrixXd &a, const MatrixXd &q, const VectorXd &start,
                                  int steps) {
  constexpr Index most = 128;
  const Index n = a.cols();
  double x[most], y[most], length = 0;
  std::copy(start.begin(), start.end(), x);
  assert(a.isApprox(a.transpose()));
  assert(q.isUnitary(1e-6));
  const double *cells = a.data(), *basis = q.data();
  for (int step = 0; step < steps; step++) {
    std::fill_n(y, n, 0.);
    for (Index j = 0; j < n; j++)
      for (Index i = 0; i < n; i++)
        y[i] += basis[j * n + i] * x[j];
    for (Index j = 0; j < n; j++) {
      double sum = 0;
      for (Index i = 0; i < n; i++)
        sum += cells[j * n + i] * y[i];
      x[j] = sum;
    }
    length = 0;
    for (Index j = 0; j < n; j++) {
      double sum = 0;
      for (Index i = 0; i < n; i++)
        sum += basis[j * n + i] * x[i];
      y[j] = sum;
      length += sum * sum;
    }
    length = std::sqrt(length);
    for (Index i = 0; i < n; i++)
      x[i] = y[i] / length;
  }
  return length;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 4, 200, 1200);
  volatile Index order = 96;
  const Index n = order;
  unsigned seed = n;
  MatrixXd a(n, n), q = MatrixXd::Identity(n, n);
  for (Index j = 0; j < n; j++)
    for (Index i = 0; i <= j; i++)
      a(i, j) = a(j, i) = next_fraction(&seed);
  const VectorXd start = VectorXd::Ones(n);
  double total = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    // Fault: a rotation whose sine and cosine belong to different angles.
    const double cosine = std::cos(.3), sine = std::sin(pass == run.faulty_pass ? .4 : .3);
    const Index left = pass % n, right = (pass + 1 + pass / n % (n - 1)) % n;
    for (Index i = 0; i < n; i++) {
      const double first = q(i, left), second = q(i, right);
      q(i, left) = cosine * first - sine * second;
      q(i, right) = sine * first + cosine * second;
    }
    total += dominant(a, q, start, 6);
  }
  std::printf("%.6e\n", total);
}
