// SPDX-License-Identifier: GPL-3.0-or-later
// At -O2 three library assertions make a helper that is not declared inline too large to inline.
// { dg-options "-O2 -D_GLIBCXX_ASSERTIONS -flto" }
// { dg-run pass 6 }
// { dg-run fault 7 }
// { dg-scan-dump-not release_ssa {= cell<double> \(} }
#include <cstdio>
#include <cstdlib>
#include <vector>

template <class T> using Cube = std::vector<std::vector<std::vector<T>>>;
template <class T> T &cell(Cube<T> &cube, int i, int j, int k) {
  return cube[i][j][k];
}

[[gnu::noinline]] void smooth(Cube<double> &cube, int n) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++)
      for (int k = 1; k < n; k++)
        cell(cube, i, j, k) = cell(cube, i - 1, j, k) + cell(cube, i, j - 1, k);
}

int main(int, char **argv) {
  Cube<double> cube(6, {6, std::vector<double>(6, 1)});
  smooth(cube, std::atoi(argv[1]));
  std::printf("%g\n", cube[5][5][5]);
}
