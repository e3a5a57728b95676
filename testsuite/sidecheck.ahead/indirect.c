// SPDX-License-Identifier: GPL-3.0-or-later
// Gathers and scatters, with a bad index in the first, a middle or the last strip, or just beyond.
// { dg-sidecheck "" "helper=always" helper }
// { dg-sidecheck "" "helper=off" no-helper }
// { dg-sidecheck "" }
// { dg-run pass gather 5000 999 }
// { dg-run fault gather 0 1000 }
// { dg-run fault gather 5000 1000 }
// { dg-run fault gather 9999 -1 }
// { dg-run pass gather 10000 1000 }
// { dg-run pass scatter 5000 999 }
// { dg-run fault scatter 1 1000 }
// { dg-run fault scatter 5000 -1 }
// { dg-run fault scatter 9999 1000 }
// { dg-run pass twice_removed 5000 999 }
// { dg-run fault twice_removed 5000 0x7fffffff }
// { dg-run pass backwards 5000 999 }
// { dg-run fault backwards 9999 1000 }
// { dg-run fault backwards 0 1000 }
// { dg-run pass every_length 0 0 }
#include "../lib/kernels.h"

KERNEL long gather(const struct vector *v, const int *index, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum = sum * 3 % 1000003 + AT(v, index[i]); // { dg-placement ahead "in strips of" }
  return sum;
}

KERNEL void scatter(struct vector *v, const int *index, int n) {
  for (int i = 0; i < n; i++)
    AT(v, index[i]) += i; // { dg-placement ahead }
}

// The first check protects the load of the second.
KERNEL long twice_removed(struct vector *v, struct vector *map, const int *index, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++) {
    int k = AT(map, index[i]); // { dg-placement ahead }
    sum += AT(v, k);           // { dg-placement ahead }
  }
  return sum;
}

KERNEL void backwards(struct vector *v, const int *first, const int *p) {
  while (p != first) {
    p--;
    AT(v, *p)++; // { dg-placement ahead }
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  int *index = ints_below(10001, 1000);
  index[number(1)] = number(2);
  if (is_case("gather"))
    show(gather(v, index, 10000));
  if (is_case("scatter"))
    scatter(v, index, 10000);
  if (is_case("twice_removed"))
    show(twice_removed(v, vector_of(1000), index, 10000));
  if (is_case("backwards"))
    backwards(v, index, index + 10000);
  for (int n = -1; n < 40 && is_case("every_length"); n++)
    scatter(v, index, n * abs(n));
}
