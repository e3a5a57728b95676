// SPDX-License-Identifier: GPL-3.0-or-later
// A recursive function's frame holds nothing for the helper, however the recursion comes about.
// { dg-options "-O2 -ffp-contract=off" }
// { dg-options "-O2 -ffp-contract=off -flto" }
// { dg-additional-sources support/other-file.c }
// { dg-run pass }
// { dg-run pass 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include "support/mesh.h"

#include <stdio.h>

// The lowest frame of a recursion shows how large they all are.
static char *lowest;

__attribute__((noipa)) static double bottom(void) {
  lowest = __builtin_frame_address(0);
  return 0;
}

__attribute__((noipa)) static double direct(const struct mesh *m, long depth) {
  return gather(m, depth ? direct(m, depth - 1) : bottom());
}

static double mutual(const struct mesh *m, long depth);

__attribute__((noipa)) static double partner(const struct mesh *m, long depth) {
  return mutual(m, depth);
}

__attribute__((noipa)) static double mutual(const struct mesh *m, long depth) {
  return gather(m, depth ? partner(m, depth - 1) : bottom());
}

double (*volatile next)(const struct mesh *, long);

__attribute__((noipa)) static double indirect(const struct mesh *m, long depth) {
  return gather(m, depth ? next(m, depth - 1) : bottom());
}

double in_other_file(const struct mesh *m, long depth);

__attribute__((noipa)) double across_files(const struct mesh *m, long depth) {
  return gather(m, depth ? in_other_file(m, depth - 1) : bottom());
}

// A function that only calls a recursive one has a single frame.
// { dg-scan-dump sidecheck {outside\.scan} }
__attribute__((noipa)) static double outside(const struct mesh *m, long depth) {
  return gather(m, direct(m, depth));
}

static void measure(double (*recursion)(const struct mesh *, long)) {
  recursion(small_mesh(), 1);
  char *shallow = lowest;
  double sum = recursion(small_mesh(), 1001);
  printf("%g, %ld bytes a frame\n", sum, (long)(shallow - lowest) / 1000);
}

int main(void) {
  next = indirect;
  measure(direct);
  measure(mutual);
  measure(indirect);
  measure(across_files);
  printf("%g\n", outside(small_mesh(), 5));
}
