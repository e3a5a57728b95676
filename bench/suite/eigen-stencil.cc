// SPDX-License-Identifier: GPL-3.0-or-later
// Heat diffusion on a plate: a five-point stencil through Eigen's operator().
// on: -O3 -I/usr/include/eigen3
// off: -O3 -I/usr/include/eigen3 -DNDEBUG
// shape: loops
// library: Eigen
// target: 1.05
#include "suite.h"

#include <Eigen/Core>
#include <cstdio>
using Eigen::Index;
using Eigen::MatrixXf;

[[gnu::noinline]] void diffuse(MatrixXf &next, const MatrixXf &u, float rate) {
  for (Index j = 1; j < u.cols() - 1; j++)
    for (Index i = 1; i < u.rows() - 1; i++)
      next(i, j) =
          u(i, j) + rate * (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) - 4 * u(i, j));
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 20, 900, 9000);
  volatile Index side = 200;
  Index n = side;
  unsigned seed = n;
  MatrixXf u(n, n);
  for (Index j = 0; j < n; j++)
    for (Index i = 0; i < n; i++)
      u(i, j) = next_fraction(&seed) + (i == 0);
  MatrixXf next = u;
  for (int step = 0; step < run.passes; step++) {
    if (step == run.faulty_pass)
      next.conservativeResize(n, n - 2); // Fault: a plate that is too narrow.
    diffuse(next, u, .2f);
    u.swap(next);
  }
  std::printf("%.3e\n", u.cast<double>().sum());
}
