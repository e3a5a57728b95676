// SPDX-License-Identifier: GPL-3.0-or-later
// Checks that follow from the loops, conditions and checks before them. Each has a neighbour that
// is off by one, and stays.
// { dg-sidecheck "--mode=exact --disable=hoist" }
// { dg-run pass triangle 9 }
// { dg-run fault triangle 10 }
// { dg-run pass mirrored 9 }
// { dg-run fault mirrored 10 }
// { dg-run pass odd_cells 11 }
// { dg-run fault odd_cells 10 }
// { dg-run pass chain 1 3 5 }
// { dg-run fault chain 1 2 3 }
// { dg-run pass middle 2 4 }
// { dg-run fault middle 3 4 }
// { dg-run pass pairs 9 }
// { dg-run fault pairs 10 }
#include "../lib/kernels.h"

KERNEL void triangle(int *cells, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) {
      assert(i - j < n);                   // { dg-placement proved }
      assert(i + j < 2 * n - 2);           // { dg-placement proved }
      assert(i + j < 2 * n - 3 || n < 10); // { dg-placement main }
      cells[i + j]++;
    }
}

KERNEL void mirrored(int *cells, size_t n) {
  for (size_t i = 0, j = n - 1; i < n; i++, j--) {
    assert(j < n);               // { dg-placement proved }
    assert(j + 1 < n || n < 10); // { dg-placement main }
    cells[j]++;
  }
}

KERNEL void odd_cells(int *cells, int n) {
  for (int i = 0; i < n / 2; i++) {
    assert(2 * i + 1 < n);           // { dg-placement proved }
    assert(2 * i + 2 < n || n < 10); // { dg-placement main }
    cells[2 * i + 1]++;
  }
}

// No loop is needed.
KERNEL void chain(int *cells, int a, int b, int c) {
  assert(a < b); // { dg-placement main }
  cells[a]++;
  assert(b < c); // { dg-placement main }
  cells[b]++;
  assert(c - a >= 2); // { dg-placement proved }
  cells[c]++;
  assert(c - a >= 3); // { dg-placement main }
}

KERNEL void middle(int *cells, int low, int high) {
  if (low >= high)
    return;
  int half = low + (high - low) / 2;
  assert(half < high); // { dg-placement proved }
  cells[half]++;
  assert(half > low); // { dg-placement main }
}

KERNEL void pairs(int *cells, size_t n) {
  for (size_t i = 0; i < n / 2; i++) {
    assert(2 * i + 1 < n); // { dg-placement proved }
    cells[2 * i + 1]++;
    assert(2 * i + 2 < n); // { dg-placement main }
  }
}

int main(int argc, char **argv) {
  start(argv);
  int *cells = ints(100);
  if (is_case("triangle"))
    triangle(cells, number(1));
  if (is_case("mirrored"))
    mirrored(cells, number(1));
  if (is_case("odd_cells"))
    odd_cells(cells, number(1));
  if (is_case("chain"))
    chain(cells, number(1), number(2), number(3));
  if (is_case("middle"))
    middle(cells, number(1), number(2));
  if (is_case("pairs"))
    pairs(cells, number(1));
}
