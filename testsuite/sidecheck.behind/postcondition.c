// SPDX-License-Identifier: GPL-3.0-or-later
// The assignment, on checks that travel by value.
// { dg-options "-O2 -lm" }
// { dg-run pass }
// { dg-run fault first }
// { dg-run fault middle }
// { dg-run fault last }
// { dg-sidecheck "" "helper=always" helper }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=off" no-helper }
// { dg-sidecheck "--disable=speculate,paths" "helper=always" helper }
// { dg-sidecheck "--mode=exact" "helper=always" no-helper }
// { dg-sidecheck "--disable=behind" "helper=always" no-helper }
#include "support/scenario.h"

NOINLINE double solve(double *angles, int count) {
  double total = 0;
  for (int i = 0; i < count; i++) {
    double x = angles[i];
    for (int step = 0; step < 3; step++)
      x -= (x - .1 * sin(x) - angles[i]) / (1 - .1 * cos(x));
    assert(COSTLY(x));  // { dg-placement behind "sending 1 value" }
    assert(x * x < 99); // { dg-placement main }
    total += angles[i] = x;
  }
  return total;
}

NOINLINE double just_before_return(double x) {
  assert(COSTLY(x)); // { dg-placement main "return is a fence" }
  return x + 1;
}

NOINLINE void just_before_output(const double *angles, int count) {
  for (int i = 0; i < count; i++) {
    assert(COSTLY(angles[i])); // { dg-placement main "'printf' on line 37 is a fence" }
    printf("%d\n", i);
  }
}

NOINLINE double shared_result(const double *angles, int count) {
  double total = 0;
  for (int i = 0; i < count; i++) {
    double sine = sin(angles[i]);
    assert(sine < 2); // { dg-placement main|ahead }
    total += sine;
  }
  return total;
}

int main(int argc, char **argv) {
  start(argc, argv);
  enum { COUNT = 5000 };
  static double angles[COUNT];
  for (int i = 0; i < COUNT; i++)
    angles[i] = i * 1e-4;
  angles[0] = input(is("first"));
  angles[COUNT / 2] = input(is("middle"));
  angles[COUNT - 1] = input(is("last"));
  printf("%.6f\n", solve(angles, opaque(COUNT)));
  printf("%.6f\n", just_before_return(angles[1]));
  printf("%.6f\n", shared_result(angles, opaque(COUNT)));
  just_before_output(angles, opaque(3));
}
