// SPDX-License-Identifier: GPL-3.0-or-later
// A function whose loop is scanned ahead keeps its tail call.
// { dg-options "-O2 -ffp-contract=off" }
// { dg-run pass }
// { dg-run pass 1 }
// { dg-scan-dump tailc "sidecheck_ahead_begin" }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include "support/mesh.h"

#include <stdio.h>

double odd(const struct mesh *m, long steps, double sum);

__attribute__((noipa)) double even(const struct mesh *m, long steps, double sum) {
  return steps ? odd(m, steps - 1, gather(m, sum)) : sum;
}

__attribute__((noipa)) double odd(const struct mesh *m, long steps, double sum) {
  return even(m, steps, sum / 2);
}

static char *last_frame;

__attribute__((noipa)) static double note_frame(double sum) {
  last_frame = __builtin_frame_address(0);
  return sum;
}

__attribute__((noipa)) static double once(const struct mesh *m) {
  return note_frame(gather(m, 0));
}

int main(void) {
  printf("%g\n", even(small_mesh(), 1000000, 0));
  note_frame(0);
  char *direct = last_frame;
  once(small_mesh());
  printf("%ld bytes deeper\n", (long)(direct - last_frame));
}
