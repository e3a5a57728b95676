// SPDX-License-Identifier: GPL-3.0-or-later
// BOOST_ASSERT in Boost.MultiArray, whose subscripts have bases, extents and strides.
// { dg-require <boost/multi_array.hpp> }
// { dg-options "-O3" }
// { dg-run pass 30 20 }
// { dg-run fault 31 20 }
// { dg-run fault 30 21 }
#include <cstdio>
#include <cstdlib>

#include <boost/multi_array.hpp>

[[gnu::noipa]] void accumulate(boost::multi_array<double, 2> &table, int rows, int columns) {
  for (int i = 1; i < rows; i++)
    for (int j = 0; j < columns; j++)
      table[i][j] += table[i - 1][j] + j; // { dg-placement proved|hoisted }
}

int main(int, char **argv) {
  boost::multi_array<double, 2> table(boost::extents[30][20]);
  accumulate(table, std::atoi(argv[1]), std::atoi(argv[2]));
  std::printf("%g\n", table[29][19]);
}
