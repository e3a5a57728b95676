// SPDX-License-Identifier: GPL-3.0-or-later
// Once the checks of a load have left its loop, GCC could move a product of that load out too, and
// report its overflow before that of an earlier sum. From GCC 15 the plain build does so itself.
// { dg-require gcc<15 }
// { dg-options "-O2 -fsanitize=undefined -fno-sanitize-recover=all" }
// { dg-options "-O3 -fsanitize=undefined" }
// { dg-run pass 1 }
// { dg-run fault 0x7fffffffffffffff }
#include "../lib/kernels.h"

KERNEL long mix(const long *data, int rows, int width, long factor) {
  int total = 0;
  for (int y = 0; y < rows; y++)
    for (int x = 0; x < width; x++) {
      total = total * 3 - data[y];
      unsigned long product = data[y] * factor; // { dg-placement hoisted }
      long scaled;
      if (__builtin_mul_overflow(5, product, &scaled))
        return -1;
    }
  return total;
}

int main(int argc, char **argv) {
  start(argv);
  long data[] = {1, 1, 1, strtol(argv[1], 0, 0), 1, 1};
  show(mix(data, 6, 1, 6));
}
