// SPDX-License-Identifier: GPL-3.0-or-later
// A late failure path finds streams, errno, floating-point flags and the stack as they were.
// { dg-options "-O2 -lm" }
// { dg-run pass }
// { dg-run fault stream }
// { dg-run fault errno }
// { dg-run fault flags }
// { dg-run fault frame }
// { dg-run fault width }
// { dg-run fault arguments }
// { dg-run fault redirected }
// { dg-sidecheck "" "helper=always" helper }
#include "support/scenario.h"
#include "support/sorted.h"

#include <errno.h>
#include <fenv.h>

#define APART __attribute__((noipa))

enum { SIZE = 4000 };

APART void inlined_output(const int *cells, int size) {
  if (!is_sorted(cells, size)) { // { dg-placement behind }
    puts("unsorted");
    fflush(stdout);
    abort();
  }
  putchar_unlocked('a' + (work(size) & 1));
}

APART double variable_format(const int *cells, int size, const char *format, double x) {
  if (!is_sorted(cells, size)) { // { dg-placement behind }
    fprintf(stderr, format, size);
    abort();
  }
  double sum = work(size);
  return sum + log(x);
}

APART double raised_flag(const int *cells, int size, double x) {
  if (!is_sorted(cells, size)) { // { dg-placement behind }
    fprintf(stderr, "%d\n", fetestexcept(FE_DIVBYZERO));
    abort();
  }
  return work(size) / x;
}

APART unsigned large_frame(const int *cells, int size) {
  if (!is_sorted(cells, size)) { // { dg-placement main }
    char text[5 << 20];
    snprintf(text, sizeof text, "%d unsorted\n", size);
    fputs(text, stderr);
    abort();
  }
  return work(size);
}

APART double padded_errno(const int *cells, int size, double x) {
  if (!is_sorted(cells, size)) { // { dg-placement behind }
    fprintf(stderr, "%-40m|\n");
    abort();
  }
  double sum = work(size);
  return sum + log(x);
}

#define IS_VALID(x) (COSTLY(x) && COSTLY((x) / 2) && COSTLY((x) / 3) && COSTLY((x) / 4))
#define TEN(x) x, x, x, x, x, x, x, x, x, x
#define TEN_NUMBERS "%d%d%d%d%d%d%d%d%d%d"

APART unsigned many_arguments(double x, int size, char *text) {
  if (!IS_VALID(x)) { // { dg-placement behind }
    fprintf(stderr, TEN_NUMBERS TEN_NUMBERS TEN_NUMBERS "%s\n", TEN(1), TEN(2), TEN(3), text);
    abort();
  }
  unsigned result = work(size);
  text[0] = 'a' + (result & 1);
  return result;
}

APART unsigned redirected(double x, int size) {
  assert(IS_VALID(x)); // { dg-placement behind }
  unsigned result = work(size);
  stderr = result ? stdout : stdin;
  return result;
}

static const int *cells_for(const char *name) {
  static int cells[SIZE];
  cells[SIZE - 9] = -is(name);
  return cells;
}

int main(int argc, char **argv) {
  scenario = argc > 1 ? argv[1] : "";
  puts("start");
  inlined_output(cells_for("stream"), SIZE);
  errno = ENOENT;
  printf("%g\n", variable_format(cells_for("errno"), SIZE, "%d: %m\n", is("errno") ? -1 : 1));
  printf("%g\n", raised_flag(cells_for("flags"), SIZE, !is("flags")));
  printf("%u\n", large_frame(cells_for("frame"), SIZE));
  printf("%g\n", padded_errno(cells_for("width"), SIZE, is("width") ? -1 : 1));
  char text[] = "text";
  printf("%u\n", many_arguments(input(is("arguments")), SIZE, text));
  printf("%u\n", redirected(input(is("redirected")), SIZE));
}
