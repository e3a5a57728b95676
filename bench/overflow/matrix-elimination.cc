// SPDX-License-Identifier: GPL-3.0-or-later
// A column-major, 1-based matrix view with int subscripts, under a UBSan that recovers: Gaussian
// elimination with partial pivoting, in place.
// on: -O2 -fsanitize=undefined
// off: -O2
// target: 1.25
#include "../suite/suite.h"

#include <cmath>
#include <utility>
#include <vector>

template <class T> struct MatrixView {
  T *cells;
  int order, leading;

  T &operator()(int row, int column) const { return cells[row - 1 + (column - 1) * leading]; }
};

// Returns the logarithm of the determinant's magnitude.
[[gnu::noinline]] double eliminate(const MatrixView<double> &a) {
  double magnitude = 0;
  for (int k = 1; k <= a.order; k++) {
    int pivot = k;
    for (int i = k + 1; i <= a.order; i++)
      if (std::abs(a(i, k)) > std::abs(a(pivot, k)))
        pivot = i;
    for (int j = k; j <= a.order; j++)
      std::swap(a(k, j), a(pivot, j));
    for (int j = k + 1; j <= a.order; j++) {
      const double factor = a(k, j) / a(k, k);
      for (int i = k + 1; i <= a.order; i++)
        a(i, j) -= factor * a(i, k);
    }
    magnitude += std::log(std::abs(a(k, k)));
  }
  return magnitude;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 100, 500);
  const volatile int order = 120;
  std::vector<double> cells(size_t(order) * order + 1);
  unsigned seed = 1;
  double sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    for (double &cell : cells)
      cell = next_fraction(&seed) - 0.5;
    // Fault: the cells are misaligned.
    char *start = reinterpret_cast<char *>(cells.data()) + (pass == run.faulty_pass ? 4 : 0);
    sum += eliminate({reinterpret_cast<double *>(start), order, order});
  }
  printf("%.6e\n", sum);
}
