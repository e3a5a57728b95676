// SPDX-License-Identifier: GPL-3.0-or-later
// Eigen's assertions on coefficients, in a stencil.
// { dg-require <eigen3/Eigen/Core> }
// { dg-options "-O3" }
// { dg-run pass 30 20 }
// { dg-run fault 31 20 }
// { dg-run fault 30 21 }
#include <cstdio>
#include <cstdlib>

#include <eigen3/Eigen/Core>

[[gnu::noipa]] void smooth(Eigen::MatrixXd &to, const Eigen::MatrixXd &u, int rows, int columns) {
  for (int j = 1; j < columns - 1; j++)
    for (int i = 1; i < rows - 1; i++) // { dg-vectorized }
      // { dg-placement proved|hoisted .+1 }
      to(i, j) = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1);
}

int main(int, char **argv) {
  Eigen::MatrixXd to(30, 20), u(30, 20);
  for (int k = 0; k < 30 * 20; k++)
    u.data()[k] = k;
  smooth(to, u, std::atoi(argv[1]), std::atoi(argv[2]));
  std::printf("%g %g\n", to(1, 1), to(28, 18));
}
