// SPDX-License-Identifier: GPL-3.0-or-later
// A guard may always fail in a correct program, so the fallback is optimised for speed. For size,
// GCC would divide by a constant with a division instruction.
// { dg-require x86_64 }
// { dg-options "-O2" }
// { dg-run pass 1000 }
// { dg-run fault 998 }
// { dg-scan-dump-not final "udiv" }
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

// The terminator ends the loop long before the limit does.
__attribute__((noipa)) unsigned long last_digits(const unsigned *numbers, long limit, long size) {
  unsigned long total = 0;
  for (long i = 0; (i < limit) & (numbers[i] != 0); i++) {
    assert(i < size); // { dg-placement hoisted }
    total += numbers[i] % 10;
  }
  return total;
}

int main(int argc, char **argv) {
  static unsigned numbers[1000];
  for (int i = 0; i < 999; i++)
    numbers[i] = 37 * i + 1;
  printf("%lu\n", last_digits(numbers, 1L << 20, atol(argv[1])));
}
