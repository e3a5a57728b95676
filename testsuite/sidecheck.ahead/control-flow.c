// SPDX-License-Identifier: GPL-3.0-or-later
// The helper follows inner loops, conditions and exits, so it reads only what the program will.
// { dg-sidecheck "--disable=assign" "helper=always" helper }
// { dg-sidecheck "--disable=assign" "helper=off" no-helper }
// { dg-run pass rows 5000 999 }
// { dg-run fault rows 0 1000 }
// { dg-run fault rows 5000 1000 }
// { dg-run fault rows 9999 1000 }
// { dg-run pass until_marker 5000 -1 }
// { dg-run pass until_marker 0 -1 }
// { dg-run fault until_marker 5000 1000 }
// { dg-run pass skipping 5000 -1 }
// { dg-run fault skipping 5000 1000 }
// { dg-run pass by_kind 5000 2001 }
// { dg-run fault by_kind 5000 2000 }
// { dg-run fault by_kind 5000 1002 }
#include "../lib/kernels.h"

KERNEL void rows(long *sums, const struct vector *x, const int *ends, const int *column, int n) {
  for (int row = 0; row < n; row++) {
    long sum = 0;
    for (int e = ends[row]; e < ends[row + 1]; e++)
      sum += AT(x, column[e]); // { dg-placement ahead "loop on line 20" }
    sums[row] = sum;
  }
}

// The limit is far beyond the end of the array.
KERNEL long until_marker(const struct vector *v, const int *index, long limit) {
  long sum = 0;
  for (long i = 0; i < limit; i++) {
    if (index[i] == -1)
      return sum + i;
    sum += AT(v, index[i]); // { dg-placement ahead }
  }
  return -1;
}

KERNEL void skipping(struct vector v, const int *index, int n) {
  for (int i = 0; i < n; i++)
    if (index[i] != -1)
      AT(&v, index[i]) += i; // { dg-placement ahead }
}

KERNEL long by_kind(const struct vector *v, const int *code, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++)
    switch (code[i] % 8) {
    case 0:
      sum += AT(v, code[i] / 2); // { dg-placement ahead }
      break;
    case 2:
      sum -= AT(v, code[i]); // { dg-placement ahead }
      break;
    case 3:
      sum /= 3;
      break;
    case 4:
      sum ^= i;
      break;
    case 5:
      sum *= -1;
      break;
    default:
      sum++;
    }
  return sum;
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  int *index = ints_below(10000, 1000);
  index[number(1)] = number(2);
  if (is_case("rows")) {
    static long sums[1000];
    int *ends = ints(1001);
    for (int row = 0; row <= 1000; row++)
      ends[row] = row * row / 100; // The first rows are empty.
    rows(sums, v, ends, index, 1000);
    show(sums[500] + sums[999]);
  }
  if (is_case("until_marker"))
    show(until_marker(v, index, 1L << 40));
  if (is_case("skipping"))
    skipping(*v, index, 10000);
  if (is_case("by_kind"))
    show(by_kind(v, index, 10000));
}
