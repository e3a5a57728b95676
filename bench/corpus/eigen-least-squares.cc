// SPDX-License-Identifier: GPL-3.0-or-later
// Fits a linear model by the normal equations and Eigen's dense Cholesky factorisation, under ASan.
// on: -O2 -I/usr/include/eigen3 -DNDEBUG -g1 -fsanitize=address
// off: -O2 -I/usr/include/eigen3 -DNDEBUG
// library: Eigen
#include "../suite/suite.h"

#include <Eigen/Cholesky>

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 4, 60, 300);
  unsigned seed = 1;
  Eigen::MatrixXd design(400, 60);
  for (double &entry : design.reshaped())
    entry = next_fraction(&seed) - 0.5;
  double sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    Eigen::VectorXd observed(design.rows() - (pass == run.faulty_pass)); // Fault: one too few.
    for (double &value : observed)
      value = next_fraction(&seed);
    const Eigen::MatrixXd gram = design.transpose() * design;
    const Eigen::VectorXd moments = design.transpose() * observed;
    const Eigen::VectorXd weights = gram.ldlt().solve(moments);
    sum += (design * weights - observed).norm();
  }
  printf("%.5e\n", sum);
}
