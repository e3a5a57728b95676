// SPDX-License-Identifier: GPL-3.0-or-later
// A guard in an outer loop remembers how far the shadow is clean, unless that loop may change it.
// { dg-options "-O2 -g -fsanitize=address" }
// { dg-options "-O3 -g -fsanitize=address -fsanitize-recover=address" }
#include "support/blocks.h"

enum { rows = 2000, width = 16 };

// The rows in order, from the last, or scattered.
UNSANITIZED static int *starts_by(int step) {
  int *starts = ints(rows);
  for (int row = 0; row < rows; row++)
    starts[row] = (int)((long)row * step % rows) * width;
  return starts;
}

// { dg-run pass sum 1 } fast
// { dg-run pass sum 1999 }
// { dg-run pass sum 7 }
// { dg-run fault sum 1 short }
// { dg-run fault sum 1 hole }
// { dg-run fault sum 1 late }
// { dg-run fault sum 1999 hole }
// { dg-run fault sum 7 short }
// { dg-run fault sum 7 hole }
// { dg-scan-dump sidecheck_shadow {clean_end} }
KERNEL long sum(const int *data, const int *starts, int length, int sweeps) {
  long total = 0;
  for (int sweep = 0; sweep < sweeps; sweep++)
    for (int row = 0; row < rows; row++)
      for (int k = starts[row], end = k + length; k < end; k++)
        total += data[k] ^ sweep; // { dg-placement hoisted }
  return total;
}

// { dg-run pass poisons 2000 }
// { dg-run fault poisons 30 }
KERNEL long poisons(const int *data, const int *starts, int length, int when) {
  long total = 0;
  for (int row = 0; row < rows; row++) {
    if (row == when)
      __asan_poison_memory_region(data + 2000, 8);
    for (int k = starts[row], end = k + length; k < end; k++)
      total += data[k]; // { dg-placement hoisted }
  }
  return total;
}

enum { side = 100 };

// The last row has no element, which GCC's own passes have turned into `j != side`.
// { dg-run pass triangle } fast
// { dg-run fault triangle short }
KERNEL void triangle(unsigned (*table)[side]) {
  for (int i = side - 1; i >= 0; i--)
    for (int j = i + 1; j < side; j++)
      table[i][j] += table[i + 1][j]; // { dg-placement hoisted }
}

// Only the range of an int bounds j, so the loop goes by strips.
// { dg-run pass chase 5000 }
// { dg-run fault chase 50000 }
KERNEL long chase(const int *data, int from, int first) {
  int ends[2] = {from, 1};
  long total = 0;
  for (int j = 0; j < ends[first]; j++) {
    total += data[j]; // { dg-placement hoisted "per strip" }
    if (data[j] == 7)
      ends[j & 1]++;
  }
  return total;
}

// The condition allows for the whole block, but the loop takes only a few steps.
// { dg-run pass few_steps 3 } slow
// { dg-run fault few_steps 32001 }
KERNEL long few_steps(const int *data, long limit, long steps) {
  long total = 0;
  for (long i = 0; i != steps; i++)
    if (i < limit)
      total += data[i] * (total | 1);
  return total;
}

// A search that may end at once pays for no more than a row.
// { dg-run pass search 1 }
// { dg-run fault search 0 short }
// { dg-scan-dump-not sidecheck_shadow {to grid_\d+\(D\) \+ 10000} }
KERNEL int search(const unsigned char (*grid)[side], int wanted) {
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side; j++)
      if (grid[i][j] == wanted) // { dg-placement hoisted }
        return i;
  return -1;
}

int main(int argc, char **argv) {
  start(argv);
  const int *data = flawed(4L * rows * width);
  if (is_case("sum"))
    show(sum(data, starts_by(number(1)), width, 50));
  if (is_case("triangle"))
    triangle(flawed(4L * side * side));
  if (is_case("search"))
    show(search(flawed(1L * side * side), number(1)));
  for (int i = 0; i < 1000 && is_case("few_steps"); i++)
    show(few_steps(data, number(1) + rows * width - 10, number(1)));
  if (is_case("chase"))
    show(chase(data, number(1), 0));
  if (is_case("poisons"))
    show(poisons(block(8L * rows * width), starts_by(1), 4 * width, number(1)));
}
