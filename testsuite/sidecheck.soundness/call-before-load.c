// SPDX-License-Identifier: GPL-3.0-or-later
// A call may end the program before the loop reads its bound.
// { dg-run pass 1 }
// { dg-run pass 0 }
#include "inputs.h"

static int is_done;

// GCC can see that this writes nothing.
__attribute__((noinline)) static void step(long i) {
  if (is_done > i)
    exit(0);
}

KERNEL long sum(const long *size, long n) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    step(i);
    assert(i < *size);
    assert(i + 1 < *size);
    total += i;
  }
  return total;
}

int main(int argc, char **argv) {
  long size = 60;
  is_done = (int)ARGUMENT(1);
  printf("%ld\n", sum(is_done ? NULL : &size, 50));
}
