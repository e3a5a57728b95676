// SPDX-License-Identifier: GPL-3.0-or-later
// A predicate's region may end on the very edge that enters the next loop, and that loop's join
// with it. The loop spoils a good table and mends a bad one, as in lazy.c.
// { dg-options "-O2" }
// { dg-run pass }
// { dg-run fault late }
// { dg-sidecheck "" "helper=always" helper }
#include "support/scenario.h"

enum { SIZE = 400000 };

int is_verbose;
static int table[SIZE];

static int length(const int *cells, int size) {
  for (int i = 0; i < size; i++) {
    if (cells[i] == 0)
      return i;
    // { dg-placement behind "in place" .+1 }
    assert(cells[i] > 0 && cells[i] % 7 != 3 && cells[i] % 11 != 5 && cells[i] % 13 != 6);
  }
  return size;
}

// Too large to be inlined early, so that `found` dies late and leaves a PHI before the loop.
static void hush(int lines) {
  for (int i = 0; i < lines; i++)
    puts("");
  puts("a");
  puts("b");
  puts("c");
  is_verbose = 0;
}

__attribute__((noipa)) void overwrite(const int *cells, int *tail, int size, int thirds,
                                      int value) {
  hush(size < 0 ? -size : 0);
  int found = length(cells, size);
  if (is_verbose)
    printf("%d\n", found);
  thirds *= 3;
  for (int i = 0; i < thirds; i++)
    tail[i] = value;
}

int main(int argc, char **argv) {
  start(argc, argv);
  for (int i = 0; i < SIZE; i++)
    table[i] = 1;
  table[SIZE - 9] = is("late") ? -1 : 1;
  overwrite(table, table + SIZE - 999, SIZE, 333, is("late") ? 1 : -1);
  puts("done");
}
