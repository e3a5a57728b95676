// SPDX-License-Identifier: GPL-3.0-or-later
// The check-free copy has no exits, so a scan ahead must stop at each.
// { dg-sidecheck "--disable=assign" "helper=always" }
// { dg-run pass 7 }
// { dg-run fault 99 }
#include "inputs.h"

KERNEL long sum_until(const int *index, long n, int size, int last) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    assert(index[i] < size); // { dg-placement ahead }
    total += index[i];
    if (index[i] == last)
      break;
  }
  return total;
}

int main(int argc, char **argv) {
  static int index[100];
  for (int i = 0; i < 100; i++)
    index[i] = i;
  printf("%ld\n", sum_until(index, 100, 50, (int)ARGUMENT(1)));
}
