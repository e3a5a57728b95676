// SPDX-License-Identifier: GPL-3.0-or-later
// Accessors whose failure paths build messages are inlined, and fail as before.
// { dg-options "-O2 -g -fcompare-debug" }
// { dg-run pass 0 }
// { dg-run fault 1 }
// { dg-run fault 2 }
// { dg-run fault 3 }
// { dg-scan-dump mergephi2 {Grid::streamed\.failure|streamed\w*\.failure} }
// { dg-scan-dump-not mergephi2 {= Grid::(streamed|thrown|aborted|laplacian) \(} }
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#define STREAM_AND_THROW(i, n)                                                                     \
  if ((i) >= (n)) {                                                                                \
    std::ostringstream message;                                                                    \
    message << #i " is " << (i) << ", not below " << (n);                                          \
    throw std::runtime_error(message.str());                                                       \
  }
#define BUILD_AND_THROW(i, n)                                                                      \
  if ((i) >= (n))                                                                                  \
  throw std::out_of_range(std::string(__func__) + ": " + std::to_string(i))
#define PRINT_AND_ABORT(i, n)                                                                      \
  if ((i) >= (n)) {                                                                                \
    std::cerr << #i " is " << (i) << ", not below " << (n) << " at " << scale << std::endl;        \
    std::abort();                                                                                  \
  }

struct Grid {
  size_t rows, columns;
  double scale = 1.5;
  std::vector<double> cells = std::vector<double>(rows * columns, 1);

  double &streamed(size_t i, size_t j) {
    STREAM_AND_THROW(i, rows)
    STREAM_AND_THROW(j, columns)
    return cells[i * columns + j];
  }
  double &thrown(size_t i, size_t j) {
    BUILD_AND_THROW(i, rows);
    BUILD_AND_THROW(j, columns);
    return cells[i * columns + j];
  }
  double &aborted(size_t i, size_t j) {
    PRINT_AND_ABORT(i, rows)
    PRINT_AND_ABORT(j, columns)
    return cells[i * columns + j];
  }
  double laplacian(size_t i, size_t j) {
    return streamed(i - 1, j) + streamed(i + 1, j) + streamed(i, j - 1) + streamed(i, j + 1) -
           4 * streamed(i, j);
  }
};

[[gnu::noinline]] void relax(Grid &a, Grid &b, Grid &c, size_t n) {
  for (size_t i = 1; i + 1 < n; i++)
    for (size_t j = 1; j + 1 < n; j++) {
      b.thrown(i, j) += a.laplacian(i, j) + b.thrown(i + 1, j + 1);
      c.aborted(i, j) += a.laplacian(j, i) * c.aborted(i + 1, j + 1);
    }
}

int main(int, char **argv) {
  const int fault = std::atoi(argv[1]);
  Grid a{8, 8U - (fault == 1)}, b{8U - (fault == 2), 8}, c{8, 8U - (fault == 3)};
  int status = 0;
  try {
    relax(a, b, c, 8);
  } catch (const std::exception &error) {
    std::cout << error.what() << '\n';
    status = 1;
  }
  for (double cell : b.cells)
    std::cout << cell << ' ';
  return status;
}
