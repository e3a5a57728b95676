// SPDX-License-Identifier: GPL-3.0-or-later
// A store that may reach a bound is cleared by a run-time overlap test, or by the dependence
// analysis. In the faulty runs it really does overwrite the bound.
// { dg-run pass fill 1000 } fast
// { dg-run pass fill -1 } fast
// { dg-run fault fill 0 }
// { dg-run fault fill 998 }
// { dg-run pass fill_bytes 1000 } fast
// { dg-run fault fill_bytes 500 }
// { dg-run pass fill_global 1000 } fast
// { dg-run fault fill_global 1001 }
// { dg-run pass own_limit 1000 } fast
// { dg-run fault own_limit 0 }
// { dg-run pass header_cell 999 } fast
// { dg-run fault header_cell 1000 }
// { dg-run pass shrinking 500 }
// { dg-run fault shrinking 501 }
// { dg-run pass scatter 1000 }
// { dg-run fault scatter 3 }
#include "../lib/kernels.h"

KERNEL void fill(int *to, int n, const int *size) {
  for (int i = 0; i < n; i++) {
    assert(i < *size); // { dg-placement hoisted }
    to[i] = 0;
  }
}

KERNEL void fill_bytes(char *to, int n, const int *size) {
  for (int i = 0; i < n; i++) {
    assert(i < *size); // { dg-placement hoisted }
    to[i] = 0;
  }
}

int capacity = 1000;

KERNEL void fill_global(int *to, int n) {
  for (int i = 0; i < n; i++) {
    assert(i < capacity); // { dg-placement hoisted }
    to[i] = 0;
  }
}

// Here the store may lengthen the loop itself.
KERNEL void own_limit(int *to, const int *n, int size) {
  for (int i = 0; i < *n; i++) {
    assert(i < size); // { dg-placement hoisted }
    to[i] = size + 1;
  }
}

// The bound is in the same array, below all that the loop writes.
KERNEL void header_cell(int *cells, int n) {
  for (int i = 1; i <= n; i++) {
    assert(i < cells[0]); // { dg-placement hoisted }
    cells[i] = 0;
  }
}

KERNEL void shrinking(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    assert(i < v->size); // { dg-note "'size' may be written by the store to 'size' on line 65" }
    v->data[i]++;        // { dg-placement main .-1 }
    v->size = v->size * 3 / 2 - v->size / 2 - 1;
  }
}

KERNEL void scatter(int *to, const int *index, int n, const int *size) {
  for (int i = 0; i < n; i++) {
    assert(i < *size); // { dg-placement main "may be written by the store.* on line 72" }
    to[index[i]] = 0;
  }
}

int main(int argc, char **argv) {
  start(argv);
  int *cells = ints(1002) + 1, n = number(1);
  // The number says which cell holds the bound, unless it is a length.
  cells[n] = 1000;
  if (is_case("fill"))
    fill(cells, 1000, cells + n);
  if (is_case("fill_bytes"))
    fill_bytes((char *)(cells + 400), 1000, cells + n);
  if (is_case("fill_global"))
    fill_global(cells, n);
  if (is_case("own_limit"))
    own_limit(cells, cells + n, 1000);
  if (is_case("header_cell")) {
    cells[0] = 1000;
    header_cell(cells, n);
  }
  if (is_case("shrinking"))
    shrinking(vector_of(1000), n);
  if (is_case("scatter"))
    scatter(cells, ints_below(1000, 10), 1000, cells + n);
}
