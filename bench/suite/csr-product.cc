// SPDX-License-Identifier: GPL-3.0-or-later
// Power iteration with a compressed-row sparse matrix held in std::vector.
// on: -O2 -D_GLIBCXX_ASSERTIONS
// off: -O2
// shape: loops
// library: libstdc++
// target: 1.15
#include "suite.h"

#include <cmath>
#include <cstdio>
#include <vector>

struct SparseMatrix {
  int rows = 0;
  std::vector<int> row_start{0}, column;
  std::vector<double> value;
};

[[gnu::noinline]] void multiply(std::vector<double> &y, const SparseMatrix &a,
                                const std::vector<double> &x) {
  for (int row = 0; row < a.rows; row++) {
    double sum = 0;
    for (int k = a.row_start[row]; k < a.row_start[row + 1]; k++)
      sum += a.value[k] * x[a.column[k]];
    y[row] = sum;
  }
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 20, 500, 3000);
  volatile int order = 4000;
  int n = order;
  unsigned seed = n;
  SparseMatrix a;
  for (; a.rows < n; a.rows++) {
    for (int k = 0; k < 16; k++) {
      a.column.push_back((a.rows + next_random(&seed) % 400) % n);
      a.value.push_back(next_fraction(&seed));
    }
    a.row_start.push_back(a.column.size());
  }
  std::vector<double> x(n, 1), y(n);
  double eigenvalue = 0;
  for (int step = 0; step < run.passes; step++) {
    if (step == run.faulty_pass)
      a.column[a.column.size() / 2] = n; // Fault: a 1-based column.
    multiply(y, a, x);
    eigenvalue = std::fabs(y[0]);
    for (int i = 0; i < n; i++)
      x[i] = y[i] * (1 / eigenvalue);
  }
  std::printf("%.6e\n", eigenvalue);
}
