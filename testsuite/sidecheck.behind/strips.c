// SPDX-License-Identifier: GPL-3.0-or-later
// Plain buffers, speculation with its guarantee code, and hot paths.
// { dg-options "-O2 -lm -ffp-contract=off" }
// { dg-options "-O3 -g -lm -ffp-contract=off" }
// { dg-run pass }
// { dg-run fault plain }
// { dg-run fault exit }
// { dg-run fault conditional }
// { dg-run fault division }
// { dg-run fault hot }
// { dg-run fault cold }
// { dg-run fault both }
// { dg-run fault crash }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=off" no-helper }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign,speculate" "helper=always" helper }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign,paths,minimize" "helper=always" helper }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign,speculate,paths" "helper=always" helper }
#include "support/scenario.h"

enum { COUNT = 1000 };

NOINLINE void short_run(double *angles) {
  for (int i = 0; i < 100; i++) {
    assert(COSTLY(angles[i])); // { dg-placement behind "plain buffer of 101 " }
    angles[i] /= 2;
  }
}

// The check would fail from 158 on. A strip that is opened earlier reaches beyond that.
NOINLINE int early_exit(int *marks, double step) {
  int i = 0;
  for (; marks[i] == 0; i++) {
    assert(COSTLY(i * step)); // { dg-placement behind "speculated" }
    marks[i] = i;
  }
  return i;
}

NOINLINE void conditional(int *marks, int count, double step) {
  for (int i = 0; i < count; i++)
    if (marks[i] != 0) {
      marks[i]++;
      assert(COSTLY(i * step)); // { dg-placement behind "speculated" }
    }
}

// It would fault on operands that the program does not give it.
NOINLINE void division(int *marks, int count, int pole) {
  for (int i = 0; i < count; i++)
    if (marks[i] != 0) {
      marks[i]++;
      assert(COSTLY((double)abs(2 / (i - pole)))); // { dg-placement behind "iterations$" }
    }
}

NOINLINE void branches(double *angles, const int *kinds, int count, double **sink) {
  for (int i = 0; i < count; i++) {
    double x = angles[i];
    assert(COSTLY(x / 2)); // { dg-placement behind "2 hot paths" }
    *sink[i] = x;
    if (__builtin_expect(kinds[i] == 2, 0)) {
      angles[i] = 0;
      assert(COSTLY(x * 1.5)); // { dg-placement behind "2 hot paths" }
    }
    if (kinds[i] != 0) {
      angles[i] = 1;
      assert(COSTLY(x)); // { dg-placement behind "2 hot paths" }
    }
  }
}

int main(int argc, char **argv) {
  start(argc, argv);
  static double angles[COUNT], sunk, *sink[COUNT];
  static int marks[COUNT], kinds[COUNT];
  int count = opaque(COUNT);
  double step = .01 * opaque(1);

  angles[99] = input(is("plain"));
  short_run(angles);
  marks[is("exit") ? 159 : 158] = 1;
  printf("%d\n", early_exit(marks, step));
  marks[158] = 0;
  marks[200] = is("conditional");
  conditional(marks, count, step);
  division(marks, count, is("division") ? 158 : 300);

  for (int i = 0; i < count; i++) {
    kinds[i] = i % 50 == 0 ? 2 : i % 2;
    angles[i] = kinds[i] == 0 ? 2 : 1;
    sink[i] = &sunk;
  }
  angles[701] = is("hot") || is("both") ? 2 : 1;
  angles[700] = is("cold") || is("both") ? 1.2 : 1;
  if (is("crash")) {
    angles[803] = 4;
    sink[803] = NULL;
  }
  branches(angles, kinds, count, sink);
  printf("%g\n", sunk);
}
