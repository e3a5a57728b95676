// SPDX-License-Identifier: GPL-3.0-or-later
// exit() runs the program's code, so its check goes behind only if the user allows that.
// { dg-options "-O2" }
// { dg-run pass }
// { dg-run fault 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
// { dg-sidecheck "--handler=exit" "helper=always" helper }
#include "support/costly.h"

#include <stdio.h>
#include <stdlib.h>

static unsigned long total = 1;

static void show(void) {
  printf("%lu\n", total);
}

__attribute__((noipa)) static void step(void) {
  if (!is_sorted(table, N)) // { dg-placement main "exit handlers" }
    exit(3);
  total = work(total);
}

int main(int argc, char **argv) {
  atexit(show);
  for (int i = 0; i < 20; i++)
    fill(argc > 1 && i == 15), step();
}
