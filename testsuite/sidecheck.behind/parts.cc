// SPDX-License-Identifier: GPL-3.0-or-later
// A predicate that says "all of these hold" is divided between the two threads. With the helper
// forced it is cut in the middle, so faults are planted on both sides of the cut.
// { dg-options "-O2 -ffp-contract=off" }
// { dg-options "-O3 -g -ffp-contract=off" }
// { dg-run pass }
// { dg-run fault sorted 1 }
// { dg-run fault sorted 499 }
// { dg-run fault sorted 500 }
// { dg-run fault sorted 501 }
// { dg-run fault sorted 502 }
// { dg-run fault sorted 999 }
// { dg-run fault falling 0 }
// { dg-run fault falling 499 }
// { dg-run fault falling 500 }
// { dg-run fault both 3 }
// { dg-run fault both 700 }
// { dg-run fault second 0 }
// { dg-run fault second 999 }
// { dg-run fault sum }
// { dg-run fault left }
// { dg-run fault right }
// { dg-run fault deferred }
// { dg-run fault matrix 998 }
// { dg-run fault odd }
// { dg-run fault permutation }
// { dg-run fault steps }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign,minimize,paths" "helper=always" helper }
// { dg-sidecheck "" "helper=always" helper }
#include "support/scenario.h"

#include <algorithm>
#include <numeric>
#include <vector>

NOINLINE void sorted(const std::vector<double> &keys) {
  assert(std::is_sorted(keys.begin(), keys.end())); // { dg-placement behind "shared" }
}

static inline bool counts_up(const int *cells, int size) {
  for (int i = size - 1; i >= 0; i--)
    if (cells[i] != i)
      return false;
  return true;
}

NOINLINE void falling(const int *cells, int size) {
  assert(counts_up(cells, size)); // { dg-placement behind "shared" }
}

// The first failure is the one reported, whichever part holds it.
NOINLINE void two_checks(const int *cells, long size) {
  for (long i = 0; i < size; i++) {
    assert(std::cbrt(cells[i]) >= 0); // { dg-placement behind "shared" }
    assert(std::cbrt(cells[i]) < 11); // { dg-placement behind "shared" }
  }
}

NOINLINE void two_loops(const int *first, int first_size, const int *second, int second_size) {
  assert(counts_up(first, first_size));   // { dg-placement behind "shared" }
  assert(counts_up(second, second_size)); // { dg-placement behind "shared" }
}

static inline bool holds_zero(const int *cells, long size) {
  for (long i = 0; i < size; i++)
    if (cells[i] == 0)
      return true;
  return false;
}

// This one may pass without reaching the second half.
NOINLINE void search(const int *cells, long size) {
  assert(holds_zero(cells, size)); // { dg-placement behind "^(?!.*shared)" }
}

static inline bool stays_small(const int *cells, long size) {
  long sum = 0;
  for (long i = 0; i < size; i++)
    if ((sum += cells[i]) > 499500)
      return false;
  return true;
}

NOINLINE void running_sum(const int *cells, long size) {
  assert(stays_small(cells, size)); // { dg-placement behind "^(?!.*shared)" }
}

static NOINLINE int first_wrong(const int *cells, int size) {
  for (int i = 0; i < size; i++)
    if (cells[i] != i)
      return i + 1;
  return 0;
}

NOINLINE void calls(const int *left, const int *right, int size) {
  assert(!first_wrong(left, size) && !first_wrong(right, size)); // { dg-placement behind "shared" }
}

NOINLINE void either(const int *left, const int *right, int size) {
  // { dg-placement behind "^(?!.*shared)" .+1 }
  assert(!first_wrong(left, size) || !first_wrong(right, size));
}

// Each result is looked at only after the last call, where the first part would have ended.
NOINLINE void deferred(const int *first, const int *others, int size) {
  bool a = first_wrong(first, size) == 0, b = first_wrong(others, size) == 0;
  bool c = first_wrong(others, size - 1) == 0, d = first_wrong(others, size - 2) == 0;
  assert(a && b && c && d); // { dg-placement behind }
}

static inline bool rows_rise(const int *cells, int rows, int columns) {
  for (int row = 0; row < rows; row++)
    for (int column = 1; column < columns; column++)
      if (cells[row * columns + column] <= cells[row * columns + column - 1])
        return false;
  return true;
}

NOINLINE void matrix(const int *cells, int rows, int columns) {
  assert(rows_rise(cells, rows, columns)); // { dg-placement behind "shared" }
}

// With an odd length the pointer misses the end, and only the check stops it.
NOINLINE void pairs(const int *begin, const int *end) {
  for (const int *pair = begin; pair != end; pair += 2)
    assert(pair[0] < pair[1]); // { dg-placement behind "shared" }
}

static NOINLINE bool in_range(const int *cells, int size) {
  for (int i = 0; i < size; i++)
    if (cells[i] < 0 || cells[i] >= 1000)
      return false;
  return true;
}

static NOINLINE bool distinct(const int *cells, int size) {
  char seen[1000] = {};
  int twice = 0;
  for (int i = 0; i < size; i++)
    twice += seen[cells[i]]++;
  return twice == 0;
}

// The first call protects the second one's stores.
NOINLINE void permutation(const int *cells, int size) {
  // { dg-placement behind "^(?!.*shared)" .+1 }
  assert(in_range(cells, size) && distinct(cells, size));
}

NOINLINE long permutation_in_two_steps(const int *cells, int size, int is_wanted) {
  long sum = 0;
  assert(in_range(cells, size)); // { dg-placement main "out of order" }
  for (int i = 0; i < size; i++)
    sum = sum / 3 + cells[i];
  if (is_wanted)
    assert(distinct(cells, size)); // { dg-placement behind }
  return sum;
}

// The second check stays because of the third, so the first must not be overtaken.
NOINLINE void permutation_in_three_steps(const int *cells, int size, long *sum, int steps) {
  assert(in_range(cells, size)); // { dg-placement main "out of order" }
  *sum += 1;
  if (steps > 1)
    assert(distinct(cells, size)); // { dg-placement main "out of order" }
  *sum *= steps;
  assert(in_range(cells, size / 2)); // { dg-placement behind }
}

static int position;

template <typename Cell = int>
static std::vector<Cell> cells_for(const char *name, int value = -1) {
  std::vector<Cell> cells(opaque(1000));
  std::iota(cells.begin(), cells.end(), 0);
  if (is(name))
    cells[position] = value;
  return cells;
}

int main(int argc, char **argv) {
  start(argc, argv);
  position = argc > 2 ? atoi(argv[2]) : 5;
  const int size = opaque(1000);
  const std::vector<int> good = cells_for("none");
  for (int small = 0; small < 4; small++) {
    sorted(std::vector<double>(small));
    two_loops(good.data(), small, good.data(), 3 - small);
  }
  sorted(cells_for<double>("sorted"));
  falling(cells_for("falling").data(), size);
  std::vector<int> both = cells_for("both");
  both[600] = is("both") ? 9999 : 0;
  two_checks(both.data(), size);
  two_loops(good.data(), size / 3, cells_for("second").data(), size);
  search(good.data(), 1L << opaque(40));
  running_sum(cells_for("sum", 6).data(), size);
  calls(cells_for("left").data(), cells_for("right").data(), size);
  either(good.data() + 1, good.data(), size - 1);
  either(good.data(), nullptr, size);
  deferred(cells_for("deferred").data(), good.data(), size);
  matrix(cells_for("matrix").data(), opaque(50), opaque(20));
  std::vector<int> rising = good;
  rising.back() = is("odd") ? 0 : size;
  pairs(rising.data(), rising.data() + size - is("odd"));
  permutation(cells_for("permutation").data(), size);
  printf("%ld\n", permutation_in_two_steps(good.data(), size, opaque(1)));
  long sum = 0;
  permutation_in_three_steps(cells_for("steps").data(), size, &sum, opaque(3));
}
