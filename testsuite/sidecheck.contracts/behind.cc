// SPDX-License-Identifier: GPL-3.0-or-later
// Costly contracts go behind where they end the process. That takes a promise that the violation
// handler, or under `quick_enforce` the terminate handler, neither throws nor jumps.
// { dg-require gcc>=16 }
// { dg-options "-O2 -std=c++26 -fno-math-errno -fcontract-evaluation-semantic=quick_enforce" }
// { dg-options "-O3 -g -std=c++26 -fcontracts -fno-math-errno" }
// { dg-options "-O2 -flto -std=c++26 -fcontracts -fno-math-errno" }
// { dg-run pass }
// { dg-run fault pre }
// { dg-run fault post }
// { dg-run fault assert }
// { dg-run fault template }
// clang-format off
// { dg-sidecheck "--disable=ahead,assign --handler=handle_contract_violation,exit" "helper=always" helper }
// clang-format on
// { dg-sidecheck "" }
#include "../sidecheck.behind/support/scenario.h"

#include <algorithm>
#include <vector>

// clang-format off
NOINLINE long count_below(const std::vector<int> &table, int limit)
    pre(std::is_sorted(table.begin(), table.end())) { // { dg-placement behind }
  long count = 0;
  for (int entry : table)
    count += entry < limit;
  return count;
}

static inline double halve(double angle)
    post(result: COSTLY(result)) { // { dg-placement behind }
  return angle / 2;
}
// clang-format on

NOINLINE double sum_of_halves(int steps, int faulty_step) {
  double sum = 0;
  for (int step = 0; step < steps; step++)
    sum += halve(step == faulty_step ? 4 : step % 3);
  return sum;
}

NOINLINE double sum_of_angles(int steps, int faulty_step) {
  double sum = 0;
  for (int step = 0; step < steps; step++) {
    const double angle = input(step == faulty_step);
    contract_assert(COSTLY(angle)); // { dg-placement behind }
    sum += angle;
  }
  return sum;
}

template <typename Number> NOINLINE Number power(double base, int steps) {
  contract_assert(COSTLY(base)); // { dg-placement behind }
  Number product = 1;
  for (int step = 0; step < steps; step++)
    product *= base;
  return product;
}

int main(int argc, char **argv) {
  start(argc, argv);
  std::vector<int> table(opaque(5000), 7);
  table.back() -= is("pre");
  printf("%ld\n", count_below(table, 8));
  printf("%g\n", sum_of_halves(opaque(3000), is("post") ? 2500 : -1));
  printf("%g\n", sum_of_angles(opaque(3000), is("assert") ? 2500 : -1));
  printf("%g\n", power<double>(input(is("template")), opaque(1000)));
}
