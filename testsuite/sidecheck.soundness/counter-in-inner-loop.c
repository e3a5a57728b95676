// SPDX-License-Identifier: GPL-3.0-or-later
// A counter that an inner loop advances may outrun the outer loop.
// { dg-run pass 1 }
// { dg-run fault 5 }
#include "inputs.h"

KERNEL long count(long rows, long columns, long size) {
  long k = 0;
  for (long i = 0; i < rows; i++) {
    assert(k < size);
    assert(i < size);
    for (long j = 0; j < columns; j++)
      if ((i ^ j) & 1)
        k++;
  }
  return k;
}

int main(int argc, char **argv) {
  printf("%ld\n", count(50, ARGUMENT(1), 60));
}
