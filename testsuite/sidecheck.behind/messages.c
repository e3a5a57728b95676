// SPDX-License-Identifier: GPL-3.0-or-later
// A report that comes late says what it would have said at once, under the same rounding.
// { dg-options "-O2 -frounding-math -ftrapv -lm" }
// { dg-run pass }
// { dg-run fault values }
// { dg-run fault memory }
// { dg-run fault exit }
// { dg-run fault rounding }
// { dg-run fault perror }
// { dg-run fault format }
// { dg-run fault variadic }
// { dg-run fault overflow }
// { dg-run fault last }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign --handler=exit" "helper=always" helper }
#include "support/scenario.h"

#include <fenv.h>
#include <limits.h>
#include <stdarg.h>

NOINLINE void prints_values(const double *angles, int count, char tag, long double scale) {
  for (int i = 0; i < count; i++)
    if (!COSTLY(angles[i])) { // { dg-placement behind }
      fprintf(stderr, "angle %c%d is %Lg\n", tag, i, angles[i] * scale);
      abort();
    }
}

NOINLINE void prints_memory(double x, char *name) {
  if (!COSTLY(x)) { // { dg-placement behind "reads memory in place" }
    fprintf(stderr, "bad angle in %s\n", name);
    abort();
  }
  name[0] = 'X';
}

int progress;

static void at_exit(void) {
  printf("progress %d\n", progress);
}

NOINLINE void exits(double x) {
  if (!COSTLY(x)) // { dg-placement behind "reads memory in place" }
    exit(3);
  progress++;
}

NOINLINE void rounds(double one, double three, double third) {
  assert(one / three > third); // { dg-placement behind }
}

NOINLINE double prints_errno(double x) {
  if (!COSTLY(x)) { // { dg-placement behind }
    perror("angle");
    abort();
  }
  return log(1.5 - x);
}

NOINLINE double formats_errno(double x) {
  if (!COSTLY(x)) { // { dg-placement behind }
    fprintf(stderr, "angle: %m\n");
    abort();
  }
  return log(1.5 - x);
}

NOINLINE void variadic(double x, const char *format, ...) {
  if (!COSTLY(x)) { // { dg-placement main }
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    abort();
  }
}

NOINLINE int overflows(double x, int value) {
  assert(COSTLY(x)); // { dg-placement behind }
  return value + 1;
}

// The way past the check looks like a failure path.
NOINLINE void before_exit(const int *cells, unsigned size, unsigned number, int lines) {
  unsigned square = number * number, sum = 0;
  for (unsigned i = 0; i < size; i++)
    sum += cells[i];
  if (lines)          // { dg-placement main }
    assert(sum == 0); // { dg-placement behind }
  printf("%u\n", square);
  for (int i = 0; i < lines; i++)
    puts("done");
  exit(lines - 1);
}

int main(int argc, char **argv) {
  start(argc, argv);
  atexit(at_exit);
  double angles[] = {1, 1, input(is("values")), input(is("values")) * 1.1, 1};
  prints_values(angles, opaque(5), 'a', opaque(10));
  char name[] = "name";
  prints_memory(input(is("memory")), name);
  exits(input(is("exit")));
  printf("%g\n", prints_errno(input(is("perror"))));
  printf("%g\n", formats_errno(input(is("format"))));
  variadic(input(is("variadic")), "angle %d\n", 7);
  printf("%d\n", overflows(input(is("overflow")), is("overflow") ? INT_MAX : 0));
  volatile double third = (double)opaque(1) / opaque(3);
  fesetround(is("rounding") ? FE_TONEAREST : FE_UPWARD);
  rounds(opaque(1), opaque(3), third);
  static int cells[1000];
  cells[900] = is("last");
  before_exit(cells, opaque(1000), opaque(7), opaque(1));
}
