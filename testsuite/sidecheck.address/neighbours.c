// SPDX-License-Identifier: GPL-3.0-or-later
// Outside loops, a test goes if an earlier one implies it, and tests of neighbours share one look.
// { dg-options "-O2 -g -fsanitize=address" }
#include "support/blocks.h"

struct record {
  long first, second;
  int third, fourth;
  char flag;
};

// { dg-run pass merged 0 }
// { dg-run fault merged 0 short }
// { dg-run fault merged 0 hole }
// { dg-run fault merged 0 late }
// { dg-run fault merged 0 freed }
KERNEL void merged(struct record *record, int value) {
  record->second = value;             // { dg-placement hoisted "neighbouring bytes" }
  record->fourth ^= value;            // { dg-placement hoisted }
  record->first ^= value;             // { dg-placement hoisted }
  record->flag = (char)record->third; // { dg-placement hoisted }
}

// { dg-run pass unaligned 3 }
// { dg-run fault unaligned 4 }
KERNEL int unaligned(const unsigned char *at) {
  return at[0] * 3 + at[2] * 5 + at[5] * 7 + at[7] * 9; // { dg-placement hoisted }
}

// GCC sees two addresses.
// { dg-run pass implied 3 }
// { dg-run fault implied 4 }
KERNEL int implied(int *data, int *other, long i, int value) {
  int *next = data + i;
  int old = next[1]; // { dg-placement main "outside any loop" }
  if (value)
    *other = value;
  data[i + 1] = old + 1; // { dg-placement proved }
  return old;
}

// { dg-run pass freed_between 0 }
// { dg-run fault freed_between 1 }
KERNEL long freed_between(struct record *record, void *victim) {
  long total = record->first + record->second;
  if (victim)
    free(victim);
  record->first = total;                 // { dg-placement main|hoisted }
  return record->third + record->fourth; // { dg-placement main|hoisted }
}

int main(int argc, char **argv) {
  start(argv);
  long n = number(1);
  struct record *record = block(sizeof *record);
  if (is_case("merged"))
    merged(flawed(25), 1);
  if (is_case("unaligned"))
    show(unaligned((unsigned char *)block(11) + n));
  if (is_case("implied"))
    show(implied(block(20), ints(1), n, 1));
  if (is_case("freed_between"))
    show(freed_between(record, n ? record : NULL));
}
