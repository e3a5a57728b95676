// SPDX-License-Identifier: GPL-3.0-or-later
// A branch that controls a check is copied to the helper if it is costly itself. Otherwise it
// stays, and the job is its flag.
// { dg-options "-O2 -lm" }
// { dg-run pass }
// { dg-run fault copied }
// { dg-run fault flagged }
// { dg-run fault switch }
// { dg-run fault cold }
// { dg-sidecheck "--disable=prove,hoist,ahead" "helper=always" helper }
// { dg-sidecheck "--disable=prove,hoist,ahead" }
#include "support/scenario.h"

NOINLINE void copied(double *angles, int count, double limit) {
  for (int i = 0; i < count; i++) {
    double x = angles[i];
    angles[i] = x / 2;
    if (sinh(x) < limit)
      assert(COSTLY(x)); // { dg-placement behind "sending 2 values" }
  }
}

NOINLINE void flagged(double *angles, int count, double limit) {
  for (int i = 0; i < count; i++) {
    double x = angles[i];
    angles[i] = x / 2;
    if (__builtin_expect(x < limit, 0))
      assert(COSTLY(x)); // { dg-placement behind "sending 1 value" }
  }
}

static inline int is_balanced(const char *text, int length) {
  int depth = 0;
  for (int i = 0; i < length && depth >= 0; i++)
    switch (text[i]) {
    case '(':
      depth += 1;
      break;
    case ')':
      depth -= 1;
      break;
    case '[':
      depth *= 3;
      break;
    case ']':
      depth /= 3;
      break;
    default:
      break;
    }
  return depth == 0;
}

NOINLINE double parse(const char *text, int length, int steps) {
  assert(is_balanced(text, length)); // { dg-placement behind }
  double x = length;
  while (steps-- > 0)
    x = sqrt(x + 1);
  return x;
}

static __attribute__((cold, noipa)) void note(long number) {
  printf("%ld\n", number);
}

// The loop's exit looks like a check whose handler returns.
NOINLINE void before_cold_call(const int *cells, int size, long number) {
  long square = number * number;
  for (int i = 1; i < size; i++)
    assert(cells[i - 1] <= cells[i]); // { dg-placement behind }
  note(square);
}

int main(int argc, char **argv) {
  start(argc, argv);
  double angles[] = {1, 3, input(is("copied")), 1};
  copied(angles, opaque(4), opaque(5));
  angles[1] = 3;
  angles[2] = input(is("flagged"));
  flagged(angles, opaque(4), opaque(3));
  const char *text = is("switch") ? "(a[b)]c)" : "(a[()])c";
  printf("%.6f\n", parse(text, (int)strlen(text), opaque(100)));
  static int cells[1000];
  cells[900] = is("cold");
  before_cold_call(cells, opaque(1000), opaque(7));
}
