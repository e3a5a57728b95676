// SPDX-License-Identifier: GPL-3.0-or-later
// An `asm` may do anything, so a failure path that holds one keeps its check on the main thread.
// { dg-options "-O2" }
// { dg-run pass }
// { dg-run fault results }
// { dg-run fault memory }
// { dg-sidecheck "" "helper=always" no-helper }
#include "support/scenario.h"
#include "support/sorted.h"

__attribute__((noipa)) unsigned with_results(const int *cells, int size, unsigned state) {
  if (!is_sorted(cells, size)) { // { dg-placement main }
    __asm__ volatile("" : "+r"(size));
    printf("%d unsorted cells\n", size);
    abort();
  }
  return work(state);
}

long progress;

__attribute__((noipa)) unsigned with_memory(const int *cells, int size, unsigned state) {
  if (!is_sorted(cells, size)) { // { dg-placement main }
    __asm__ volatile("" : : : "memory");
    abort();
  }
  state = work(state);
  progress = state;
  return state;
}

int main(int argc, char **argv) {
  static int cells[4000];
  start(argc, argv);
  cells[77] = -is("results");
  printf("%u\n", with_results(cells, 4000, 3));
  cells[77] = -is("memory");
  printf("%u\n", with_memory(cells, 4000, 3));
}
