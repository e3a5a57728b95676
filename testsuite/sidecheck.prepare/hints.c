// SPDX-License-Identifier: GPL-3.0-or-later
// A library's `if (...) __builtin_unreachable()` does not count as an exit of the loop.
// { dg-run pass 999 }
// { dg-run fault 1000 }
// { dg-sidecheck "" "helper=always" helper }
#include "support/hinting-library.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((noipa)) void count(short *counts, const struct list *indices, int limit) {
  for (unsigned long i = 0; i < size(indices); i++) {
    assert(indices->start[i] < limit); // { dg-placement ahead }
    counts[indices->start[i]]++;
  }
}

void with_both_arms_unreachable(const struct list *list, int k) {
  assert(k < 9); // { dg-placement main }
  if (k == 3) {
    size(list);
    __builtin_unreachable();
  }
}

int main(int argc, char **argv) {
  static int indices[20000];
  static short counts[1000];
  indices[15000] = atoi(argv[argc - 1]);
  count(counts, &(struct list){indices, indices + 20000}, 1000);
  printf("%d %d\n", counts[0], counts[999]);
}
