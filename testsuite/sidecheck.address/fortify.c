// SPDX-License-Identifier: GPL-3.0-or-later
// A fortified copy in a loop is a bounds check.
// { dg-options "-O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2" }
// { dg-options "-O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3" }
#include "../lib/kernels.h"

static char line[64];

// { dg-run pass fixed 64 }
// { dg-run fault fixed 65 }
KERNEL long fixed(const char *text, size_t length, long count) {
  long total = 0;
  for (long i = 0; i < count; i++) {
    memcpy(line, text + i, length); // { dg-placement hoisted } { dg-note "check hoisted out" }
    total += line[i % 64];
  }
  return total;
}

// { dg-run pass growing 65 }
// { dg-run fault growing 66 }
KERNEL long growing(size_t count) {
  long total = 0;
  for (size_t i = 0; i < count; i++) {
    memset(line, (int)i, i); // { dg-placement hoisted }
    total += line[i / 2];
  }
  return total;
}

// { dg-run pass string 63 }
// { dg-run fault string 64 }
KERNEL long string(const char *text, long count) {
  long total = 0;
  for (long i = 0; i < count; i++) {
    strcpy(line, text + i); // { dg-placement main "length of a string" }
    total += line[i];
  }
  return total;
}

int main(int argc, char **argv) {
  start(argv);
  long n = number(1);
  char *text = (char *)ints(100);
  if (is_case("fixed"))
    show(fixed(text, n, 100));
  if (is_case("growing"))
    show(growing(n));
  if (is_case("string")) {
    memset(text, 'x', n);
    text[n] = 0;
    show(string(text, 10));
  }
}
