#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# The assignment takes its frequencies from -fprofile-use: a join after every other iteration does
# not pay, and one after every thousandth does.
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

# expect TRIPS NOTE
expect() {
  rm -f loop.gcda
  ./loop "$1"
  "$SIDECHECK" --explain --disable=ahead "$CC" -O2 -fprofile-use -c loop.c 2>notes
  if grep -q "$2" notes; then
    echo "PASS: with $1 iterations the check $2"
  else
    echo "FAIL: with $1 iterations the check $2: $(cat notes)"
  fi
}

"$CC" -O2 -fprofile-generate -c loop.c
"$CC" -fprofile-generate loop.o -o loop -lm
expect 2 "stays on the main thread"
expect 1000 "runs behind"
