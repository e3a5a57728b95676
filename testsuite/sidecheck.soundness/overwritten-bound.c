// SPDX-License-Identifier: GPL-3.0-or-later
// The loop's stores reach the bound: in their middle, or with the very last of them.
// { dg-run pass 0 50 }
// { dg-run fault 30 50 }
// { dg-run fault 1 50 }
#include "inputs.h"

KERNEL void clear(int *data, const int *size, int n) {
  for (int i = 0; i < n; i++) {
    data[i] = 0;
    assert(i < *size); // { dg-placement hoisted }
  }
}

int main(int argc, char **argv) {
  static int memory[100] = {[50] = 60};
  clear(memory + ARGUMENT(1), &memory[50], (int)ARGUMENT(2));
  printf("%d\n", memory[50]);
}
