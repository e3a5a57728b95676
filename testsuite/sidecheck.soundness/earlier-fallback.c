// SPDX-License-Identifier: GPL-3.0-or-later
// An inner loop's guard speaks for one run. In an earlier one a check may have failed and returned,
// and have moved a variable of the outer loop the other way.
// { dg-options "-O2 -fsanitize=signed-integer-overflow" }
// { dg-run pass by_handler 100 }
// { dg-run fault by_handler 99 }
// { dg-run pass by_wrapping 200 }
// { dg-run fault by_wrapping 99 }
#include "../lib/kernels.h"

KERNEL void by_handler(int *to, const long *sizes, int rows, int n) {
  long position = 0;
  for (int row = 0; row < rows; row++) {
    long size = sizes[row];
    for (int i = 0; i < n; i++) {
      assert(position >= 0); // { dg-placement hoisted }
      to[i] = (int)position++;
      if (i >= size) { // { dg-placement hoisted }
        puts("row too long");
        position -= 1000;
      }
    }
    fflush(stdout);
  }
}

KERNEL void by_wrapping(int *to, int rows, int n, int room) {
  int position = 0x7fffffff - (room & 255);
  for (int row = 0; row < rows; row++) {
    for (int i = 0; i < n; i++) {
      assert(position >= 0); // { dg-kind assert hoisted }
      to[i] = position++;
    }
    fflush(stdout);
  }
}

int main(int argc, char **argv) {
  start(argv);
  long sizes[] = {number(1), 100};
  if (is_case("by_handler"))
    by_handler(ints(100), sizes, 2, 100);
  if (is_case("by_wrapping"))
    by_wrapping(ints(100), 2, 100, number(1));
}
