// SPDX-License-Identifier: GPL-3.0-or-later
// One check's failure path holds another, which must not become a job as well.
// { dg-options "-O2 -fsanitize=null -fno-sanitize-recover" }
// { dg-require native }
// { dg-run pass }
// { dg-run fault unsorted }
// { dg-sidecheck "--mode=relaxed --disable=assign" "helper=always" helper }
#include "support/scenario.h"
#include "support/sorted.h"

__attribute__((noipa)) unsigned long add_up(const int *cells, int size) {
  if (!is_sorted(cells, size)) {
    printf("unsorted, from %d\n", cells[1]);
    exit(1);
  }
  unsigned long sum = 0;
  for (int i = 0; i < 9000; i++)
    sum = sum * 3 + i;
  return sum;
}

int main(int argc, char **argv) {
  static int cells[4000];
  start(argc, argv);
  cells[3000] = -is("unsorted");
  printf("%lu\n", add_up(cells, 4000));
}
