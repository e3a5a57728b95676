// SPDX-License-Identifier: GPL-3.0-or-later
// Eigen's expressions, reductions and triangular solver, with its assertions on.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Core>

extern "C" unsigned long workload() {
  long hash = 0;
  for (int size = 9; size < 40; size += 14) {
    Eigen::MatrixXd grid(size, size + 3);
    for (int column = 0; column < grid.cols(); column++)
      for (int row = 0; row < size; row++)
        grid(row, column) = row == column ? 1 : (row * 5 + column) % 3 - 1;
    const Eigen::MatrixXd turned = grid.transpose();
    const Eigen::MatrixXd square = grid.lazyProduct(turned);
    const Eigen::MatrixXd smooth =
        square.topRows(size - 2) + square.bottomRows(size - 2) - 2 * square.middleRows(1, size - 2);
    Eigen::VectorXd sums = square.rowwise().sum();
    const Eigen::VectorXd reversed = sums.reverse();
    grid.leftCols(size).triangularView<Eigen::UnitLower>().solveInPlace(sums);
    hash += static_cast<long>(smooth.cwiseAbs().maxCoeff() + reversed.dot(reversed) + sums[3]);
  }
  return hash;
}
