// SPDX-License-Identifier: GPL-3.0-or-later
// Orthonormalises a basis with whole-column Eigen expressions, which check once per column.
// on: -O2 -I/usr/include/eigen3
// off: -O2 -I/usr/include/eigen3 -DNDEBUG
// shape: loops
// library: Eigen
#include "suite.h"

#include <Eigen/Core>
#include <cstdio>
using Eigen::Index;
using Eigen::MatrixXd;

[[gnu::noinline]] void orthonormalize(MatrixXd &q, MatrixXd &r) {
  for (Index j = 0; j < q.cols(); j++) {
    r(j, j) = q.col(j).norm();
    q.col(j) /= r(j, j);
    for (Index k = j + 1; k < q.cols(); k++) {
      r(j, k) = q.col(j).dot(q.col(k));
      q.col(k) -= r(j, k) * q.col(j);
    }
  }
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 4, 120, 600);
  volatile Index rows = 256, columns = 64;
  unsigned seed = rows;
  MatrixXd q(+rows, +columns), r(q.cols(), q.cols());
  double total = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    if (pass == run.faulty_pass)
      r.resize(q.cols() - 1, q.cols()); // Fault: a factor one row short.
    for (Index i = 0; i < q.size(); i++)
      q(i) = next_fraction(&seed) - .5;
    orthonormalize(q, r);
    total += r.trace();
  }
  std::printf("%.6e\n", total);
}
