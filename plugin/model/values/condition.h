// SPDX-License-Identifier: GPL-3.0-or-later
// Takes comparisons apart into inequalities, and gives the facts that hold along an edge.
#pragma once

#include "model/values/comparison.h"
#include "model/values/values.h"
#include "support/gcc.h"

namespace sidecheck {

struct Condition {
  enum class Kind { all, any, inequality, multiple, unknown };

  Kind kind;
  std::vector<Condition> parts = {};
  Polynomial form = {}; // Is not negative, or else a multiple of the modulus.
  // The program's own way to say the same, if it has one.
  std::optional<Comparison> source = {};
  mpz_class modulus = 0; // A power of two.
};

// Equivalent to COMPARISON, with `unknown` for the parts that are not about integers.
Condition condition_of(const Comparison &comparison, Values &values);

// What follows from COMPARISON.
std::vector<Fact> facts_of(const Comparison &comparison, Values &values);

// What holds when control takes BRANCH, an edge out of a gcond. If that keeps a loop going, this
// includes a bound on the loop's counter.
std::vector<Fact> facts_on(edge branch, Values &values);

} // namespace sidecheck
