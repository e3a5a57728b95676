// SPDX-License-Identifier: GPL-3.0-or-later
// A mass-spring cloth in Eigen: gathers and scatters columns through an edge list, then damps with
// a sparse Laplacian.
// on: -O2 -I/usr/include/eigen3
// off: -O2 -I/usr/include/eigen3 -DNDEBUG
// shape: loops
// library: Eigen
// target: 1.10
#include "suite.h"

#include <Eigen/Dense>
#include <Eigen/Sparse>
#include <cstdio>
#include <vector>
using namespace Eigen;

[[gnu::noinline]] void springs(MatrixXd &force, const MatrixXd &x, const MatrixXi &edge,
                               const VectorXd &rest) {
  for (Index e = 0; e < edge.cols(); e++) {
    int a = edge(0, e), b = edge(1, e);
    Vector3d d = x.block<3, 1>(0, b) - x.block<3, 1>(0, a);
    Vector3d pull = (d.squaredNorm() - rest(e)) * d;
    force.block<3, 1>(0, a) += pull;
    force.block<3, 1>(0, b) -= pull;
  }
}

[[gnu::noinline]] void damp(MatrixXd &force, const MatrixXd &v,
                            const SparseMatrix<double> &laplacian) {
  for (Index j = 0; j < laplacian.outerSize(); j++)
    for (SparseMatrix<double>::InnerIterator it(laplacian, j); it; ++it)
      for (int k = 0; k < 3; k++)
        force(k, j) -= it.value() * v(k, it.row());
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 20, 300, 1200);
  volatile int side = 64;
  int s = side, n = s * s, m = 0;
  MatrixXd x(3, n), v = MatrixXd::Zero(3, n), force(3, n);
  MatrixXi edge(2, 2 * s * (s - 1));
  std::vector<Triplet<double>> entries;
  for (int a = 0; a < n; a++) {
    x.col(a) << a % s, a / s, a * 7 % 11 * .02;
    for (int b : {a % s + 1 < s ? a + 1 : n, a + s})
      if (b < n) {
        edge.col(m++) << a, b;
        entries.insert(entries.end(), {{a, a, .5}, {b, b, .5}, {a, b, -.5}, {b, a, -.5}});
      }
  }
  SparseMatrix<double> laplacian(n, n);
  laplacian.setFromTriplets(entries.begin(), entries.end());
  VectorXd rest = VectorXd::Constant(m, .95);
  for (int step = 0; step < run.passes; step++) {
    if (step == run.faulty_pass)
      edge(1, m / 2) = n; // Fault: an edge to a missing vertex.
    force.setZero();
    springs(force, x, edge, rest);
    damp(force, v, laplacian);
    v += .01 * force;
    x += .01 * v;
  }
  std::printf("%.4e\n", v.squaredNorm());
}
