// SPDX-License-Identifier: GPL-3.0-or-later
// Finds how a variable changes from one iteration to the next. GCC's scalar evolution knows
// neither steps that are loads nor `k++` under a condition, and both are common.
#pragma once

#include "model/values/values.h"
#include "support/gcc.h"

namespace sidecheck {

// A sum of steps up to this size is unlikely to overflow, however long its loop.
constexpr long small_step = 1024;

// The change is the sum of these parts.
struct Increment {
  Polynomial fixed; // The same throughout the loop.
  // Added by an iteration that takes the edge. Its block runs once in each iteration.
  std::vector<std::pair<edge, mpz_class>> on_edges;
  Interval varying;
  // In a strip, data that may be added or subtracted, and whether they only ever raise the sum.
  std::vector<tree> addends = {};
  bool addends_raise = true;
  // Overflow would be undefined; otherwise the change is known only modulo 2^precision.
  bool exact = true;

  bool is_fixed() const {
    return on_edges.empty() && addends.empty() && varying.low == 0 && varying.high == 0;
  }
};

// For a PHI in a loop's header. With a CELL the PHI is virtual, and the variable is that cell.
std::optional<Increment> increment_of(gphi *phi, Values &values, const Cell *cell = nullptr);

// The one other SSA name that an iteration may copy into the variable, if it does nothing else to
// it.
tree sole_source_of(gphi *phi);

} // namespace sidecheck
