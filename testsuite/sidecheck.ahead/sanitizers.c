// SPDX-License-Identifier: GPL-3.0-or-later
// A sanitizer's checks run ahead too. After a report that recovers, the loop goes on.
// { dg-options "-O2 -fsanitize=bounds,null,integer-divide-by-zero -fsanitize-undefined-trap-on-error" }
// { dg-options "-O2 -fsanitize=bounds,null,integer-divide-by-zero -fno-sanitize-recover=all" }
// { dg-options "-O2 -fsanitize=bounds,null,integer-divide-by-zero" }
// { dg-sidecheck "--disable=assign" "helper=always" helper }
// { dg-run pass 5000 999 }
// { dg-run fault 0 1000 }
// { dg-run fault 5000 1000 }
// { dg-run fault 9999 0 }
#include "../lib/kernels.h"

struct {
  long cells[1000], after;
} table;

KERNEL void share(const int *index, int n) {
  for (int i = 0; i < n; i++) {
    int k = index[i];
    long part = 5000 / k; // { dg-placement ahead }
    // GCC 15 checks the load and the store, and one implies the other.
    // { dg-placement ahead|proved .+1 }
    table.cells[k] += part; // { dg-placement ahead }
  }
}

int main(int argc, char **argv) {
  start(argv);
  int *index = ints_below(10000, 999);
  for (int i = 0; i < 10000; i++)
    index[i]++;
  index[atoi(argv[1])] = atoi(argv[2]);
  share(index, 10000);
  show(table.cells[1] + table.cells[999] + table.after);
}
