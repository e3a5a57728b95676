// SPDX-License-Identifier: GPL-3.0-or-later
// Poisson's equation on a grid, by Eigen's sparse Cholesky factorisation and by its preconditioned
// conjugate gradients, under UBSan.
// on: -O2 -I/usr/include/eigen3 -DNDEBUG -fsanitize=undefined -fno-sanitize-recover=all
// off: -O2 -I/usr/include/eigen3 -DNDEBUG
// library: Eigen
#include "../suite/suite.h"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCholesky>
#include <vector>

using Sparse = Eigen::SparseMatrix<double>;

Sparse laplacian(int side) {
  std::vector<Eigen::Triplet<double>> entries;
  for (int cell = 0; cell < side * side; cell++) {
    entries.emplace_back(cell, cell, 4);
    if (cell % side > 0)
      entries.emplace_back(cell, cell - 1, -1);
    if (cell >= side)
      entries.emplace_back(cell, cell - side, -1);
  }
  Sparse lower(side * side, side * side);
  lower.setFromTriplets(entries.begin(), entries.end());
  return lower;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 1, 4, 20);
  const Sparse lower = laplacian(48);
  double sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    const auto cells = pass == run.faulty_pass ? 0 : lower.rows(); // Fault: there is no load.
    const Eigen::VectorXd load = Eigen::VectorXd::LinSpaced(cells, 1, 2 + pass);
    const Eigen::SimplicialLDLT<Sparse> direct(lower);
    Eigen::ConjugateGradient<Sparse, Eigen::Lower, Eigen::IncompleteCholesky<double>> iterative;
    iterative.setTolerance(1e-9).compute(lower);
    const Eigen::VectorXd exact = direct.solve(load), close = iterative.solve(load);
    sum += exact.sum() + close.sum();
  }
  printf("%.5e\n", sum);
}
