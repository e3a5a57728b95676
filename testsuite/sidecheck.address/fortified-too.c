// SPDX-License-Identifier: GPL-3.0-or-later
// AddressSanitizer tests a fortified copy in another way than a plain one, so the call stays.
// { dg-options "-O2 -g -fsanitize=address -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2" }
// { dg-run pass copy 64 }
// { dg-run fault copy 64 short }
#include "support/blocks.h"

static char line[64];

KERNEL long copy(const char *text, size_t length) {
  long total = 0;
  for (long i = 0; i < 100; i++) {
    memcpy(line, text + i, length); // { dg-placement main "another way" } { dg-placement hoisted }
    total += line[i % 64];
  }
  return total;
}

int main(int argc, char **argv) {
  start(argv);
  show(copy(flawed(99 + 64), number(1)));
}
