// SPDX-License-Identifier: GPL-3.0-or-later
// Without its checks GCC would vectorise this swap, and each load would stall on the last store.
// { dg-run pass 50 }
// { dg-run fault 51 }
// { dg-scan-dump optimized {v. second} }
// GCC 15 does vectorise the original loop, as in the plain build. Its counts have fewer digits.
// { dg-scan-dump-not optimized {count: \d{9,}\]:\n(.+\n)*.*= MEM <vector} }
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((noipa)) void bubble(int *a, long size, long n) {
  for (long i = 0; i + 1 < n; i++) {
    int first = a[i];
    assert(i + 1 < size); // { dg-placement hoisted }
    int second = a[i + 1];
    if (first > second) {
      a[i] = second;
      a[i + 1] = first;
    }
  }
}

int main(int argc, char **argv) {
  static int a[51] = {9, 4, 7};
  bubble(a, 50, atol(argv[argc - 1]));
  printf("%d %d\n", a[0], a[49]);
  return 0;
}
