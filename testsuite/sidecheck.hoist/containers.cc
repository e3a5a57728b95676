// SPDX-License-Identifier: GPL-3.0-or-later
// Bounds that can be read only after an earlier check go as far out as they can, and subscripts
// are followed through a small local array.
// { dg-options "-O2 -D_GLIBCXX_ASSERTIONS" }
// { dg-run pass one_row 29 40 } fast
// { dg-run fault one_row 30 40 }
// { dg-run fault one_row 29 41 }
// { dg-run pass one_row 1000000 0 }
// { dg-run pass all_rows 30 39 } fast
// { dg-run fault all_rows 30 40 }
// { dg-run fault all_rows 31 39 }
// { dg-run pass differences 1000 } fast
// { dg-run fault differences 0 }
// { dg-run pass grid 25 40 } fast
// { dg-run fault grid 25 41 }
// { dg-run fault grid 26 40 }
#include "../lib/kernels.h"

#include <vector>

using Table = std::vector<std::vector<int>>;

KERNEL long one_row(const Table &table, size_t row, int rounds, size_t n) {
  long sum = 0;
  for (int round = 0; round < rounds; round++)
    for (size_t j = 0; j < n; j++)
      sum += table[row][j] ^ round; // { dg-placement hoisted "loop on line 25" }
  return sum;
}

// Each row has its own length.
KERNEL long all_rows(const Table &table, int rows, int columns) {
  long sum = 0;
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      sum += table[i][j]; // { dg-placement hoisted }
  return sum;
}

// The limit wraps if the vector is empty.
KERNEL long differences(const std::vector<int> &v) {
  long sum = 0;
  for (size_t i = 0; i < v.size() - 1; i++)
    sum += v[i + 1] ^ v[i]; // { dg-placement proved|hoisted }
  return sum;
}

struct Grid {
  int *data;
  long extent[2];

  int &operator()(long i, long j) const {
    const long index[] = {i, j};
    long offset = 0;
    for (int d = 0; d < 2; d++) {
      assert(index[d] >= 0 && index[d] < extent[d]); // { dg-placement hoisted }
      offset = offset * extent[d] + index[d];
    }
    return data[offset];
  }
};

KERNEL void grid(const Grid &cells, int rows, int columns) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      cells(i, j) += i;
}

int main(int, char **argv) {
  start(argv);
  Table table(30, std::vector<int>(40, 3));
  table[17].pop_back();
  if (is_case("one_row"))
    show(one_row(table, number(1), 30, number(2)));
  if (is_case("all_rows"))
    show(all_rows(table, number(1), number(2)));
  if (is_case("differences"))
    show(differences(std::vector<int>(number(1), 1)));
  if (is_case("grid"))
    grid({ints(1000), {25, 40}}, number(1), number(2));
}
