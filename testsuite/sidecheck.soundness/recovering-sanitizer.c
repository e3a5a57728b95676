// SPDX-License-Identifier: GPL-3.0-or-later
// A finding from which the program recovers proves nothing about the next.
// { dg-options "-O2 -fsanitize=bounds" }
// { dg-run pass 7 }
// { dg-run fault 12 }
#include "inputs.h"

KERNEL int twice(int n, int (*array)[n], int count) {
  int sum = 0;
  for (int i = 0; i < count; i++) {
    sum += (*array)[i];
    (*array)[i] = sum;
  }
  return sum;
}

int main(int argc, char **argv) {
  static int memory[20];
  printf("%d\n", twice(10, (int(*)[10])memory, (int)ARGUMENT(1)));
}
