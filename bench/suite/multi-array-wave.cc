// SPDX-License-Identifier: GPL-3.0-or-later
// A 3-D wave equation on Boost.MultiArray grids whose ghost cells start at index -1.
// on: -O3
// off: -O3 -DBOOST_DISABLE_ASSERTS
// shape: loops
// library: Boost.MultiArray
// target: 1.05
#include "suite.h"

#include <boost/multi_array.hpp>
#include <cstdio>
using Grid = boost::multi_array<float, 3>;
using Range = Grid::extent_range;

[[gnu::noinline]] void step(Grid &old, const Grid &u, const Grid &speed, long n) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      for (long k = 0; k < n; k++) {
        float around = u[i - 1][j][k] + u[i + 1][j][k] + u[i][j - 1][k] + u[i][j + 1][k] +
                       u[i][j][k - 1] + u[i][j][k + 1];
        old[i][j][k] = 2 * u[i][j][k] - old[i][j][k] + speed[i][j][k] * (around - 6 * u[i][j][k]);
      }
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 4, 60, 600);
  volatile long side = 48;
  long n = side;
  Range padded(-1, n + 1);
  Grid a(boost::extents[padded][padded][padded]), b(a), speed(boost::extents[n][n][n]);
  unsigned seed = n;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      for (long k = 0; k < n; k++) {
        a[i][j][k] = b[i][j][k] = ((seed = seed * 1664525 + 1013904223) >> 24) / 256.f;
        speed[i][j][k] = k < n / 2 ? .1f : .2f;
      }
  for (int t = 0; t < run.passes; t++) {
    if (t == run.faulty_pass)
      speed.resize(boost::extents[n][n - 1][n]); // Fault: a grid one row short.
    step(a, b, speed, n);
    step(b, a, speed, n);
  }
  double energy = 0;
  for (size_t i = 0; i < b.num_elements(); i++)
    energy += b.data()[i] * b.data()[i];
  std::printf("%.3e\n", energy);
}
