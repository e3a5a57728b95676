// SPDX-License-Identifier: GPL-3.0-or-later
// A bit-precise integer overflows at its own width, not at that of the register that holds it.
// { dg-require gcc>=14 }
// { dg-options "-O2 -fsanitize=signed-integer-overflow,bounds" }
// { dg-options "-O3 -fsanitize=undefined -fno-sanitize-recover=all" }
// { dg-run pass counted 8387608 }
// { dg-run fault counted 8387609 }
// { dg-run pass loaded 8388606 }
// { dg-run fault loaded 8388607 }
// { dg-run pass word 0x7ffffffffe }
// { dg-run fault word 0x7fffffffff }
// { dg-run pass wide 198 }
// { dg-run fault wide 199 }
// { dg-run pass wrapping 100 }
// { dg-run fault wrapping 120 }
#include "../lib/kernels.h"

enum { length = 1000 };

static _BitInt(24) samples[length];
static _BitInt(40) words[length];
static int table[120];

KERNEL void counted(int *to, int n, _BitInt(24) first) {
  for (_BitInt(24) i = 0; i < n; i++)
    to[i] = first + i; // { dg-kind overflow hoisted }
}

KERNEL void loaded(int *restrict to, const _BitInt(24) * from, int n) {
  for (int i = 0; i < n; i++)
    to[i] = from[i] + (_BitInt(24))1;
}

KERNEL void word(int *restrict to, const _BitInt(40) * from, int n) {
  for (int i = 0; i < n; i++)
    to[i] = (int)(from[i] + (_BitInt(40))1);
}

KERNEL int wide(int *to, int n, int first) {
  _BitInt(200) power = 1;
  for (int i = 0; i < n; i++) {
    power *= 2;        // { dg-kind overflow main }
    to[i] = first - i; // { dg-kind overflow hoisted }
  }
  return power > 0;
}

KERNEL void wrapping(int n, unsigned _BitInt(7) at) {
  for (int i = 0; i < n; i++, at++)
    table[at] = i;
}

int main(int argc, char **argv) {
  start(argv);
  int *cells = ints(length);
  samples[700] = number(1);
  words[700] = number(1);
  if (is_case("counted"))
    counted(cells, length, number(1));
  if (is_case("loaded"))
    loaded(cells, samples, length);
  if (is_case("word"))
    word(cells, words, length);
  if (is_case("wide"))
    show(wide(cells, number(1), 0));
  if (is_case("wrapping"))
    wrapping(20, number(1));
}
