// SPDX-License-Identifier: GPL-3.0-or-later
// The three sanitizers, in their trapping, aborting and recovering forms.
// { dg-options "-O2 -fsanitize=bounds,null,integer-divide-by-zero -fsanitize-undefined-trap-on-error" }
// { dg-options "-O2 -fsanitize=bounds,null,integer-divide-by-zero -fno-sanitize-recover=all" }
// { dg-options "-O2 -fsanitize=bounds,null,integer-divide-by-zero" }
// { dg-run pass fixed_array 0 100 }
// { dg-run fault fixed_array 0 101 }
// { dg-run fault fixed_array -1 100 }
// { dg-run pass variable_array 10 20 }
// { dg-run fault variable_array 10 21 }
// { dg-run fault variable_array 11 20 }
// { dg-run pass null_pointer 100 1 }
// { dg-run pass null_pointer 0 0 }
// { dg-run fault null_pointer 100 0 }
// { dg-run pass divisor 100 1 }
// { dg-run pass divisor 0 0 }
// { dg-run fault divisor 100 0 }
// { dg-run pass rising_divisor 100 -100 }
// { dg-run fault rising_divisor 100 -99 }
#include "../lib/kernels.h"

struct padded {
  int before, cells[100], after;
} table;

KERNEL void fixed_array(int *log, int first, int end) {
  for (int i = first; i < end; i++)
    log[i] = ++table.cells[i]; // { dg-placement hoisted }
}

KERNEL void variable_array(int m, int n, int (*cells)[m][n], int rows, int columns) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      (*cells)[i][j] += j; // { dg-placement proved|hoisted }
}

KERNEL void null_pointer(struct vector *v, int *log, int n) {
  for (int i = 0; i < n; i++) {
    log[i] = 1;           // { dg-placement hoisted }
    log[i] = v->size + i; // { dg-placement proved|hoisted }
  }
}

KERNEL void divisor(int *to, int n, int by) {
  for (int i = 0; i < n; i++)
    to[i] /= by; // { dg-placement proved|hoisted }
}

KERNEL void rising_divisor(int *to, int n, int first) {
  for (int i = 0; i < n; i++)
    to[i] = 1000 / (first + i); // { dg-placement hoisted }
}

int main(int argc, char **argv) {
  start(argv);
  int *cells = ints(300);
  if (is_case("fixed_array"))
    fixed_array(cells, number(1), number(2));
  if (is_case("variable_array"))
    variable_array(10, 20, (int(*)[10][20])cells, number(1), number(2));
  if (is_case("null_pointer"))
    null_pointer(number(2) ? vector_of(1) : NULL, cells, number(1));
  if (is_case("divisor"))
    divisor(cells, number(1), number(2));
  if (is_case("rising_divisor"))
    rising_divisor(cells, number(1), number(2));
}
