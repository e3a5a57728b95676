// SPDX-License-Identifier: GPL-3.0-or-later
// GCC adds up the lanes of a vectorised sum in its variable's own type, which would trap though the
// program's arithmetic is unsigned. In the plain build the traps of the subscript keep the loop
// scalar.
// { dg-options "-O3 -ftrapv" }
// { dg-run pass 0x3ffffff 117 }
// { dg-run pass 0x7fffffff 64 }
// { dg-run fault 1 0x7ffffffe }
#include "../lib/kernels.h"

KERNEL int subtract(const unsigned *cells, int rows, int width, int first) {
  int total = 0;
  for (int y = 1; y < rows; y++)
    for (int x = 1; x < width; x++)
      total -= cells[(y - 1) * width + x]; // { dg-placement proved|hoisted }
  return total ^ (first + 2);              // { dg-placement main }
}

int main(int argc, char **argv) {
  start(argv);
  unsigned *cells = (unsigned *)ints(4000);
  for (int i = 0; i < 4000; i++)
    cells[i] = strtol(argv[1], 0, 0);
  int second = (int)strtol(argv[2], 0, 0);
  show(subtract(cells, 30, second & 127, second));
}
