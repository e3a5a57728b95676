// SPDX-License-Identifier: GPL-3.0-or-later
// A summary survives -flto, and serves a caller in another file and another partition.
// { dg-options "-O2 -flto -flto-partition=max" }
// { dg-options "-O2 -g -flto" }
// { dg-additional-sources support/list.c }
// { dg-run pass }
// { dg-run fault short }
// { dg-run fault nested }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
#include "support/scenario.h"

int chain_length(const int *next, int size, int at);

NOINLINE void cut(int *next, int size) {
  assert(chain_length(next, size, 0) == size); // { dg-placement behind }
  next[size - 2] = -1;
}

int main(int argc, char **argv) {
  start(argc, argv);
  static int next[5000];
  int size = opaque(5000);
  for (int i = 0; i < size; i++)
    next[i] = i + 1;
  next[size - 1] = is("nested") ? size : -1;
  next[7] += is("short");
  cut(next, size);
  printf("%d\n", chain_length(next, size, 0));
}
