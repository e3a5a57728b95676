// SPDX-License-Identifier: GPL-3.0-or-later
// One guard serves a whole nest: rectangular, triangular, tiled, or with a symbolic stride.
// { dg-run pass rectangle 25 40 40 } fast
// { dg-run fault rectangle 25 41 40 }
// { dg-run fault rectangle 26 40 40 }
// { dg-run fault rectangle 2 5 -1 }
// { dg-run pass rectangle 9999 0 40 }
// { dg-run pass triangle 100 } fast
// { dg-run fault triangle 101 }
// { dg-run pass packed_triangle 44 } fast
// { dg-run fault packed_triangle 45 }
// { dg-run pass tiles 1000 64 } fast
// { dg-run fault tiles 1001 64 }
// { dg-run pass band 1000 } fast
// { dg-run fault band 1001 }
// { dg-run pass halves 1001 } fast
// { dg-run fault halves 1002 }
// { dg-run pass running_index 25 40 } fast
// { dg-run fault running_index 7 143 }
#include "../lib/kernels.h"

KERNEL void rectangle(struct vector *v, int rows, int columns, int stride) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      AT(v, i * stride + j) += j; // { dg-placement hoisted "loop on line 23" }
}

KERNEL void triangle(struct vector *v, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      AT(v, i - j) += AT(v, j); // { dg-placement proved|hoisted }
}

KERNEL void packed_triangle(struct vector *v, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      AT(v, i * (i + 1) / 2 + j)++; // { dg-placement proved|hoisted }
}

static inline int min(int a, int b) {
  return a < b ? a : b;
}

static inline int max(int a, int b) {
  return a > b ? a : b;
}

KERNEL void tiles(struct vector *v, int n, int tile) {
  for (int first = 0; first < n; first += tile)
    for (int i = first; i < min(first + tile, n); i++)
      AT(v, i)++; // { dg-placement hoisted }
}

KERNEL void band(struct vector *v, int n, int width) {
  for (int i = 0; i < n; i++)
    for (int j = max(0, i - width); j < min(n, i + width + 1); j++)
      AT(v, j)++; // { dg-placement proved|hoisted }
}

KERNEL void halves(struct vector *v, int n) {
  for (int i = 0; i < n / 2; i++)
    AT(v, i / 3) += AT(v, 2 * i + 1); // { dg-placement proved|hoisted }
}

KERNEL void running_index(struct vector *v, int rows, int columns) {
  int k = 0;
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++, k++)
      AT(v, k) += i; // { dg-placement hoisted }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(is_case("triangle") ? 100 : 1000);
  if (is_case("rectangle"))
    rectangle(v, number(1), number(2), number(3));
  if (is_case("triangle"))
    triangle(v, number(1));
  if (is_case("packed_triangle"))
    packed_triangle(v, number(1));
  if (is_case("tiles"))
    tiles(v, number(1), number(2));
  if (is_case("band"))
    band(v, number(1), 8);
  if (is_case("halves"))
    halves(v, number(1));
  if (is_case("running_index"))
    running_index(v, number(1), number(2));
}
