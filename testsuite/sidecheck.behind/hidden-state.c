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

#include <errno.h>
#include <fenv.h>

#define APART __attribute__((noipa))

enum { SIZE = 4000 };

static inline int is_sorted(const int *cells, int size) {
  for (int i = 1; i < size; i++)
    if (cells[i - 1] > cells[i])
      return 0;
  return 1;
}

static inline unsigned work(unsigned state) {
  for (int i = 0; i < 9000; i++)
    state = state * state + i;
  return state;
}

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
