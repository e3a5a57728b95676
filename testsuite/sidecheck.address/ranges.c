// SPDX-License-Identifier: GPL-3.0-or-later
// One scan of the shadow speaks for all that a nest touches through one base.
// { dg-require native }
// { dg-options "-O3 -g -fsanitize=address" }
// { dg-options "-O1 -g -fsanitize=address -fsanitize-recover=address -flto" }
// { dg-sidecheck "--mode=exact" }
#include "support/blocks.h"

// The lengths take the scan through each of its ways of reading.
// { dg-run pass sum 20001 } fast
// { dg-run pass sum 301 } fast
// { dg-run pass sum 21 }
// { dg-run fault sum 20001 short }
// { dg-run fault sum 20001 hole }
// { dg-run fault sum 20001 late }
// { dg-run fault sum 301 hole }
// { dg-run fault sum 21 hole }
// { dg-run fault sum 21 freed }
KERNEL long sum(const unsigned char *data, long count) {
  long total = 0;
  for (long i = 0; i < count; i++)
    total += data[i]; // { dg-placement hoisted "out of the loop" } { dg-note "check hoisted out" }
  return total;
}

// { dg-run pass backwards 1000 } fast
// { dg-run fault backwards 1000 late }
KERNEL void backwards(int *data, int count) {
  for (int *at = data + count; at != data;)
    *--at = count; // { dg-placement hoisted }
}

// { dg-run pass stencil 1000 } fast
// { dg-run fault stencil 1000 short }
// { dg-run fault stencil 1000 late }
KERNEL void stencil(unsigned *out, const unsigned *in, int count) {
  for (int i = 1; i < count - 1; i++)
    out[i] = in[i - 1] + 2 * in[i] + in[i + 1]; // { dg-placement hoisted }
}

struct particle {
  long place, speed, unused, mass;
};

// { dg-run pass fields 500 } fast
// { dg-run fault fields 500 short }
// { dg-run fault fields 500 hole }
KERNEL void fields(struct particle *all, long count) {
  for (long i = 0; i < count; i++)
    all[i].place ^= all[i].speed & all[i].mass; // { dg-placement hoisted }
}

// The hole lies in a field that the loop leaves alone, so the guard fails and the program passes.
// { dg-run pass fields 501 hole }

// { dg-run pass nest 40 } fast
// { dg-run fault nest 40 short }
// { dg-run fault nest 40 hole }
KERNEL void nest(unsigned *out, const unsigned *in, int side) {
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      out[y * side + x] = in[x * side + y]; // { dg-placement hoisted "loop on line 60" }
}

// The bounds reach far past the block: into the shadow, out of memory, or round to zero.
// { dg-run fault wild 0x100000000 }
// { dg-run fault wild 0x7000000000000 }
// { dg-run fault wild 0x2000000000000001 }
// { dg-run fault wild -1 }
KERNEL long wild(const long *data, unsigned long count) {
  long total = 0;
  for (unsigned long i = 0; i < count; i++)
    total ^= data[i]; // { dg-placement hoisted }
  return total;
}

// A pointer that is never followed may point anywhere, the shadow included.
// { dg-run pass unused 0 }
// { dg-run pass unused 0x7fff8000 }
// { dg-run pass unused 0x20000000000 }
// { dg-run pass unused 0x7ffffffffff0 }
// { dg-run pass unused -4096 }
KERNEL long unused(const long *data, const unsigned char *skips, long count) {
  long total = 0;
  for (long i = 0; i < count; i++)
    if (!skips[i])      // { dg-placement hoisted }
      total ^= data[i]; // { dg-placement hoisted }
  return total;
}

// { dg-run pass narrow 255 }
// { dg-run fault narrow 257 late }
KERNEL long narrow(const long *data, int count) {
  long total = 0;
  unsigned char at = 1;
  for (int i = 0; i < count; i++)
    total ^= data[at++];
  return total;
}

// { dg-run pass by_byte 2000 } fast
// { dg-run fault by_byte 2000 hole }
KERNEL long by_byte(const long *table, const unsigned char *text, long count) {
  long total = 0;
  for (long i = 0; i < count; i++)
    total ^= table[(unsigned char)(text[i] + 100)]; // { dg-placement hoisted }
  return total;
}

// { dg-run pass by_mask 2000 } fast
// { dg-run fault by_mask 2000 short }
KERNEL long by_mask(const int *table, unsigned state, long count) {
  for (long i = 0; i < count; i++)
    state = state * 5 + i + table[(state >> 3) & 63]; // { dg-placement hoisted }
  return state;
}

// The guard declines a scan that would take longer than the tests.
// { dg-run pass strided 2 } fast
// { dg-run pass strided 400 } slow
// { dg-run fault strided 400 short }
KERNEL long strided(const int *data, long stride, long count) {
  long total = 0;
  for (long i = 0; i < count; i++)
    total ^= data[i * stride]; // { dg-placement hoisted }
  return total;
}

// The guard needs the pointer in a structure that the loop may never touch.
// { dg-run pass sometimes 1000 } fast
// { dg-run fault sometimes 1000 freed }
// { dg-run fault sometimes 1000 null }
// { dg-run pass sometimes 10 null }
KERNEL void sometimes(char *out, const struct vector *in, const char *marks, long count) {
  for (long i = 0; i < count; i++)
    if (marks[i] > 20)
      out[i] = (char)in->data[i];
}

static const short squares[8] = {0, 1, 4, 9, 16, 25, 36, 49};

// GCC takes the array's length for a bound on the loop, which must prove nothing.
// { dg-run pass past_table 8 }
// { dg-run fault past_table 9 }
KERNEL long past_table(int count) {
  long total = squares[count & 7]; // { dg-placement proved }
  for (int i = 0; i < count; i++)
    total = total * 3 + squares[i];
  return total;
}

int main(int argc, char **argv) {
  start(argv);
  long n = number(1);
  if (is_case("sum"))
    show(sum(flawed(n), n));
  if (is_case("backwards"))
    backwards(flawed(4 * n), n);
  if (is_case("stencil"))
    stencil((unsigned *)ints(n), flawed(4 * n), n);
  if (is_case("fields"))
    fields(flawed(32 * n), n);
  if (is_case("nest"))
    nest((unsigned *)ints(n * n), flawed(4 * n * n), n);
  if (is_case("wild"))
    show(wild(block(800), n));
  if (is_case("unused"))
    show(unused((long *)n, block(100), 100));
  if (is_case("narrow"))
    show(narrow(flawed(8 * 256), n));
  if (is_case("by_byte"))
    show(by_byte(flawed(8 * 256), block(n), n));
  if (is_case("by_mask"))
    show(by_mask(flawed(4 * 64), 1, n));
  if (is_case("strided"))
    show(strided(flawed(4 * (3999 * n + 1)), n, 4000));
  struct vector whole = {is_case("sometimes") ? flawed(4 * n) : NULL, n};
  if (is_case("sometimes"))
    sometimes((char *)ints(n), has_flaw("null") ? NULL : &whole, block(n), n);
  if (is_case("past_table"))
    show(past_table(n));
}
