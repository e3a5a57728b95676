// SPDX-License-Identifier: GPL-3.0-or-later
// A sanitized __builtin_unreachable reports, so it must not overtake a check.
// { dg-options "-O2 -fsanitize=unreachable" }
// { dg-options "-O2 -fsanitize=unreachable -fsanitize-undefined-trap-on-error" }
// { dg-require native }
// { dg-run pass }
// { dg-run fault kind }
// { dg-sidecheck "--disable=assign" "helper=always" helper }
#include "support/scenario.h"

static NOINLINE int weight(int kind) {
  if (kind != 0 && kind != 1)
    __builtin_unreachable();
  return 7 + 12 * kind;
}

static NOINLINE int all_known(const int *kinds, int count) {
  for (int i = 0; i < count; i++)
    if (kinds[i] < 0 || kinds[i] > 1)
      return 0;
  return 1;
}

__attribute__((noipa)) unsigned total_weight(const int *kinds, int count) {
  assert(all_known(kinds, count)); // { dg-placement behind }
  unsigned total = 0;
  for (int i = 0; i < count; i++)
    total = total * 31 + weight(kinds[i]);
  return total;
}

int main(int argc, char **argv) {
  static int kinds[5000];
  start(argc, argv);
  kinds[10] = 1 + is("kind");
  printf("%u\n", total_weight(kinds, 5000));
}
