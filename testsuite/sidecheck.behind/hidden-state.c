// SPDX-License-Identifier: GPL-3.0-or-later
// A late failure path finds streams, errno, floating-point flags and the stack as they were.
// { dg-options "-O2 -lm" }
// { dg-run pass }
// { dg-run fault stream }
// { dg-run fault errno }
// { dg-run fault flags }
// { dg-run fault frame }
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
}
