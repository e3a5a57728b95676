// SPDX-License-Identifier: GPL-3.0-or-later
// An asm is a fence, though it has no instruction and writes no memory.
// { dg-sidecheck "--disable=assign" "helper=always" }
// { dg-run pass 101 }
// { dg-run fault 50 }
#include "../lib/kernels.h"

KERNEL long gather(const int *indices, long count, int size) {
  long total = 0;
  for (long i = 0; i < count; i++) {
    int index = indices[i];
    __asm__ volatile("" : "+r"(index));
    assert(index < size); // { dg-placement main }
    total += index;
  }
  return total;
}

int main(int argc, char **argv) {
  start(argv);
  show(gather(ints(5000), 5000, atoi(argv[1])));
}
