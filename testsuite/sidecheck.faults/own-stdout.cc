// SPDX-License-Identifier: GPL-3.0-or-later
// A variable that is only called `stdout` changes like any other.
// { dg-options "-O2" }
// { dg-additional-sources support/own-stdout.cc }
// { dg-run pass }
// { dg-run fault 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" helper }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include "support/costly.h"

#include <cassert>

namespace project {
extern int *stdout;
}

__attribute__((noipa)) static unsigned long step(unsigned long x, long size) {
  assert(is_sorted(project::stdout, size)); // { dg-placement behind "reads memory in place" }
  x = work(x);
  project::stdout[N - 7] = N - 7;
  return work(x);
}

int main(int argc, char **) {
  unsigned long x = 1;
  project::stdout = table;
  for (int i = 0; i < 20; i++)
    fill(argc > 1 && i == 15), x = step(x, N);
  return x == 0;
}
