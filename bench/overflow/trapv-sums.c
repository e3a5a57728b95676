// SPDX-License-Identifier: GPL-3.0-or-later
// -ftrapv over arithmetic on data: element-wise, and a running total.
// on: -O3 -ftrapv
// off: -O3
// target: 2.20
#include "../suite/suite.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void difference(int n, int *out, const int *a, const int *b) {
  for (int i = 0; i < n; i++)
    out[i] = a[i] - b[i];
}

__attribute__((noinline)) int total(int n, const int *a) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 400, 20000, 100000);
  volatile int length = 4000;
  int n = length, *a = malloc(n * sizeof *a), *b = malloc(n * sizeof *b),
      *c = malloc(n * sizeof *c);
  unsigned seed = 1, sum = 0;
  for (int i = 0; i < n; i++)
    a[i] = (seed = seed * 1664525 + 1013904223) >> 18,
    b[i] = (seed = seed * 1664525 + 1013904223) >> 18;
  for (int pass = 0; pass < run.passes; pass++) {
    // Fault: the total overflows.
    if (pass == run.faulty_pass)
      a[100] = a[101] = INT_MAX;
    a[pass % n] ^= 1;
    difference(n, c, a, b);
    sum = sum * 31 + total(n, c);
  }
  printf("%08x\n", sum);
  return 0;
}
