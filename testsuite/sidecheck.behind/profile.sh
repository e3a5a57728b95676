#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# The assignment takes its frequencies from -fprofile-use: a join after every other iteration does
# not pay, and one after every thousandth does. A job pays less if the helper has fallen
# asleep since the last.
set -eu
[ -z "${TARGET_RUNNER:-}" ] || exit 77

cat >loop.c <<'END'
#include <assert.h>
#include <math.h>
#include <stdlib.h>

__attribute__((noinline)) void halve(double *angles, int count) {
  for (int i = 0; i < count; i++) {
    assert(atan2(sin(angles[i]), cos(angles[i])) >= 0);
    angles[i] /= 2;
  }
}

int main(int argc, char **argv) {
  static double angles[1000];
  for (int pass = 0; pass < 100; pass++)
    halve(angles, atoi(argv[argc - 1]));
}
END

cat >rare.c <<'END'
#include <assert.h>
#include <stdlib.h>

__attribute__((noinline)) double iterate(const int *cells, int size, int steps) {
  int sum = 0;
  for (int i = 0; i < size; i++)
    sum += cells[i];
  assert(sum == 0);
  double x = 0;
  for (int step = 0; step < steps; step++)
    x = x * .5 + step;
  return x;
}

int main(int argc, char **argv) {
  int *cells = calloc(1000, sizeof *cells);
  double total = 0;
  for (int pass = 0; pass < 10; pass++)
    total += iterate(cells, 500 * argc, atoi(argv[argc - 1]));
  return total < 0;
}
END

# expect PROGRAM TRIPS NOTE
expect() {
  program=$1
  shift
  rm -f "$program.gcda"
  "$CC" -O2 -fprofile-generate -c "$program.c"
  "$CC" -fprofile-generate "$program.o" -o "$program" -lm
  "./$program" "$1"
  "$SIDECHECK" --explain --disable=ahead "$CC" -O2 -fprofile-use -c "$program.c" 2>notes
  if grep -q "$2" notes; then
    echo "PASS: $program: with $1 iterations the note says $2"
  else
    echo "FAIL: $program: with $1 iterations the note says $2: $(cat notes)"
  fi
}

expect loop 2 "stays on the main thread"
expect loop 1000 "runs behind"
expect rare 10000 "runs behind"
expect rare 1000000 "helper would have to be woken"
