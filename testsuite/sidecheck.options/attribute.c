// SPDX-License-Identifier: GPL-3.0-or-later
// A function marked "off" keeps its check where GCC would inline it, and its caller loses nothing.
// { dg-run pass 100 100 }
// { dg-run fault 101 100 }
// { dg-run fault 100 101 }
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#if __has_attribute(sidecheck)
#define OFF __attribute__((sidecheck("off")))
#else
#define OFF
#endif

enum { size = 100 };
static int table[size];

OFF static void fill(int n) {
  for (int i = 0; i < n; i++) {
    assert(i < size); // { dg-placement main "marked sidecheck" }
    table[i] = i;
  }
}

__attribute__((noinline)) int total(int filled, int n) {
  fill(filled);
  int sum = 0;
  for (int i = 0; i < n; i++) {
    assert(i < size); // { dg-placement hoisted }
    sum += table[i];
  }
  return sum;
}

int main(int argc, char **argv) {
  printf("%d\n", total(atoi(argv[1]), atoi(argv[argc - 1])));
  return 0;
}
