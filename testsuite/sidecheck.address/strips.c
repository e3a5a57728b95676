// SPDX-License-Identifier: GPL-3.0-or-later
// A loop that may end at any time is scanned a strip at a time.
// { dg-options "-O2 -g -fsanitize=address" }
// { dg-options "-O3 -g -fsanitize=address,undefined -fno-sanitize-recover" }
#include "support/blocks.h"

// The bound lies past the block, which the search does not leave.
// { dg-run pass find 50000 } fast
// { dg-run pass find 3 }
// { dg-run fault find 50000 short }
// { dg-run fault find 50000 hole }
KERNEL long find(const char *text, long limit) {
  for (long i = 0; i < limit; i++)
    if (text[i] == 0) // { dg-placement hoisted "per strip" } { dg-placement main|hoisted|proved }
      return i;
  return -1;
}

// { dg-run pass measure 50000 } fast
// { dg-run pass measure 1 }
// { dg-run pass measure 33 }
// { dg-run fault measure 50000 short }
// { dg-run fault measure 50000 hole }
// { dg-run fault measure 33 short }
KERNEL unsigned measure(const char *text) {
  unsigned hash = 0;
  while (*text) // { dg-placement hoisted "per strip" } { dg-placement main|hoisted|proved }
    hash = hash * 31 + *text++;
  return hash;
}

// { dg-run pass copy 50000 } fast
// { dg-run fault copy 50000 hole }
KERNEL int copy(char *target, const char *text) {
  int i = 0;
  for (; text[i] != 0; i++)
    // { dg-placement hoisted "per strip" .+1 } { dg-placement main|hoisted|proved .+1 }
    target[i] = text[i] ^ 64;
  return i;
}

// { dg-run pass rewind 50000 } fast
// { dg-run fault rewind 50000 late }
KERNEL long rewind_to(const char *last, char mark) {
  const char *at = last;
  while (*at != mark) // { dg-placement hoisted "per strip" } { dg-placement main|hoisted|proved }
    at--;
  return last - at;
}

// The step depends on the data, but is small.
// { dg-run pass decode 50000 } fast
// { dg-run fault decode 50000 hole }
KERNEL unsigned decode(const char *text) {
  unsigned hash = 0;
  for (char unit; (unit = *text) != 0; text += unit == 5 ? 2 : 1)
    hash = hash * 31 + unit;
  return hash;
}

// One guard scans both the shadow and the data.
// { dg-run pass squares 50000 } fast
// { dg-run fault squares 50000 hole }
KERNEL long squares(const int *data, long count) {
  long total = 0;
  for (long i = 0; i < count; i++)
    total += data[i] * data[i]; // { dg-placement hoisted|proved }
  return total;
}

// The last byte ends the text, unless that is missing.
static char *text_of(long length) {
  char *text = flawed(length);
  if (!has_flaw("short"))
    text[length - 1] = 0;
  return text;
}

UNSANITIZED static int *small(long count) {
  int *data = flawed(4 * count);
  for (long i = 0; i < count; i++)
    data[i] &= 1023;
  return data;
}

int main(int argc, char **argv) {
  start(argv);
  long n = number(1);
  if (is_case("find"))
    show(find(text_of(n), 1L << 40));
  if (is_case("measure"))
    show(measure(text_of(n)));
  if (is_case("copy"))
    show(copy((char *)ints(n / 4), text_of(n)));
  if (is_case("rewind")) {
    char *text = flawed(n);
    if (!has_flaw("late"))
      text[0] = 0;
    show(rewind_to(text + n - 1, 0));
  }
  if (is_case("squares"))
    show(squares(small(n), n));
  if (is_case("decode"))
    show(decode(text_of(n)));
}
