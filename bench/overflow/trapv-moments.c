// SPDX-License-Identifier: GPL-3.0-or-later
// -ftrapv over products of data and 64-bit sums: the covariance of two series, and a running
// balance that is stored at each step.
// on: -O3 -ftrapv
// off: -O3
// target: 2.20
#include "../suite/suite.h"

#include <limits.h>

__attribute__((noinline)) long covariance(int n, const int *a, const int *b, int mean) {
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum += (a[i] - mean) * (b[i] - mean);
  return sum / n;
}

__attribute__((noinline)) void accumulate(int n, int *balance, const int *change) {
  for (int i = 1; i < n; i++)
    balance[i] = balance[i - 1] + change[i];
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 100, 10000, 50000);
  volatile int length = 3000;
  int n = length, *change = malloc(n * sizeof *change), *balance = calloc(n, sizeof *balance);
  unsigned seed = 1, sum = 0;
  for (int i = 0; i < n; i++)
    change[i] = (int)(next_random(&seed) % 201) - 100;
  for (int pass = 0; pass < run.passes; pass++) {
    change[pass % n] ^= 1;
    if (pass == run.faulty_pass)
      change[n / 2] = INT_MAX / 2; // Fault: a product overflows.
    accumulate(n, balance, change);
    sum = sum * 31 + covariance(n, balance, change, pass % 7);
  }
  printf("%08x\n", sum);
  free(change), free(balance);
  return 0;
}
