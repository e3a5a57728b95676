// SPDX-License-Identifier: GPL-3.0-or-later
// At level 3 the room is known only at run time, and falls as a pointer moves.
// { dg-options "-O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3" }
// { dg-options "-O3 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -flto" }
#include "../lib/kernels.h"

// { dg-run pass indexed 1200 }
// { dg-run fault indexed 1199 }
// { dg-run fault indexed 0 }
KERNEL char *indexed(const char *records, size_t room, size_t count) {
  char *packed = malloc(room);
  for (size_t i = 0; i < count; i++)
    memcpy(packed + 12 * i, records + 16 * i, 12); // { dg-placement hoisted }
  return packed;
}

// { dg-run pass moving 1200 }
// { dg-run fault moving 1199 }
// { dg-run fault moving 1188 }
// { dg-run fault moving 3 }
KERNEL char *moving(const char *records, size_t room, size_t count) {
  char *packed = malloc(room), *at = packed;
  for (size_t i = 0; i < count; i++) {
    memcpy(at, records + 16 * i, 4); // { dg-placement hoisted }
    at += 4;
    memcpy(at, records + 16 * i + 8, 8); // { dg-placement hoisted }
    at += 8;
  }
  return packed;
}

int main(int argc, char **argv) {
  start(argv);
  char *packed = (is_case("indexed") ? indexed : moving)((char *)ints(400), number(1), 100);
  memcpy(ints(300), packed, 1200);
}
