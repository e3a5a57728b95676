// SPDX-License-Identifier: GPL-3.0-or-later
// Two functions differ only in a hint. Were they merged, it would hold for both.
// { dg-run pass 1 }
// { dg-run fault -1 }
#include "support/hinting-library.h"

#include <stdio.h>
#include <stdlib.h>

static int show(int count) {
  if (count < 0)
    abort();
  for (int i = 0; i < count && i < 3; i++)
    printf("%d of %d\n", i, count);
  return puts("shown");
}

static __attribute__((noinline)) int hinted(const int *count, int level) {
  int known = natural(count);
  if (level > 9)
    __builtin_trap();
  return show(known);
}

static __attribute__((noinline)) int unhinted(const int *count, int level) {
  int unknown = *count;
  if (level > 9)
    __builtin_trap();
  return show(unknown);
}

int one = 1, given;

int main(int argc, char **argv) {
  given = atoi(argv[1]);
  hinted(&one, argc);
  unhinted(&given, argc);
  hinted(&one, argc + 1);
  unhinted(&one, argc + 1);
}
