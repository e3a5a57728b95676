// SPDX-License-Identifier: GPL-3.0-or-later
// A guard against a pointer's overflow asks nothing that real sizes and addresses would fail.
// { dg-options "-O2 -fsanitize=pointer-overflow,null -fno-sanitize-recover=all" }
#include "../lib/kernels.h"

// { dg-run pass sink 3000 7 } fast
// { dg-run fault sink 3000 7 null }
KERNEL void sink(int *data, long count, long gap) {
  for (long i = gap; i < count; i++)
    for (long j = i; j >= gap; j -= gap)
      data[j] ^= data[j - gap]; // { dg-placement proved|hoisted }
}

int main(int argc, char **argv) {
  start(argv);
  sink(argc > 4 ? NULL : ints(number(1)), number(1), number(2));
}
