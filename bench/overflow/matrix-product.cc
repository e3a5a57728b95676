// SPDX-License-Identifier: GPL-3.0-or-later
// A row-major matrix class over std::vector, with int subscripts, under a UBSan that recovers:
// products and a transpose, returned by value.
// on: -O3 -fsanitize=undefined
// off: -O3
// target: 1.25
#include "../suite/suite.h"

#include <climits>
#include <vector>

class Matrix {
public:
  Matrix(int rows, int columns) : rows_(rows), columns_(columns), cells_(size_t(rows) * columns) {}
  int rows() const { return rows_; }
  int columns() const { return columns_; }
  double &operator()(int row, int column) { return cells_[row * columns_ + column]; }
  double operator()(int row, int column) const { return cells_[row * columns_ + column]; }

private:
  int rows_, columns_;
  std::vector<double> cells_;
};

[[gnu::noinline]] Matrix operator*(const Matrix &a, const Matrix &b) {
  Matrix product(a.rows(), b.columns());
  for (int i = 0; i < a.rows(); i++)
    for (int k = 0; k < a.columns(); k++)
      for (int j = 0; j < b.columns(); j++)
        product(i, j) += a(i, k) * b(k, j);
  return product;
}

// Transposes the rows of A from FIRST on.
[[gnu::noinline]] Matrix transposed(const Matrix &a, int first) {
  Matrix result(a.columns(), a.rows());
  for (int i = 0; i < a.rows(); i++)
    for (int j = 0; j < a.columns(); j++)
      result(j, i) = a(first + i, j);
  return result;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 40, 200);
  const volatile int rows = 80, columns = 128;
  Matrix data(rows, columns);
  unsigned seed = 1;
  for (int i = 0; i < data.rows(); i++)
    for (int j = 0; j < data.columns(); j++)
      data(i, j) = next_fraction(&seed);
  double sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    // Fault: a row's offset overflows, and wraps round to the right one.
    const Matrix gram = transposed(data, pass == run.faulty_pass ? INT_MIN : 0) * data;
    sum += gram(pass % gram.rows(), 3);
  }
  printf("%.6e\n", sum);
}
