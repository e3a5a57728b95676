// SPDX-License-Identifier: GPL-3.0-or-later
// Under -ftrapv a signed sum may abort, which the helper must not do out of turn.
// { dg-options "-O2 -ftrapv" }
// { dg-sidecheck "--disable=assign" "helper=always" helper }
// { dg-run pass 5 }
// { dg-run fault 2147483647 }
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((noipa)) void mark(char *restrict marks, const int *index, size_t n, int size) {
  for (size_t i = 0; i < n; i++) {
    assert(index[i] < size); // { dg-placement ahead }
    marks[index[i]] = 1;
  }
}

__attribute__((noipa)) void mark_next(char *restrict marks, const int *index, size_t n, int size,
                                      int offset) {
  for (size_t i = 0; i < n; i++) {
    int k = index[i] + offset;
    assert(k < size); // { dg-placement main }
    marks[k] = 1;
  }
}

int main(int argc, char **argv) {
  static int index[100000];
  static char marks[1000];
  mark(marks, index, 100000, 1000);
  index[9000] = atoi(argv[argc - 1]);
  mark_next(marks, index, 100000, 1000, 1);
  printf("%d %d\n", marks[1], marks[6]);
}
