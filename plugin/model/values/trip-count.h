// SPDX-License-Identifier: GPL-3.0-or-later
// Bounds a loop's counter by an exit test, whose operands may wrap.
#pragma once

#include "model/values/comparison.h"
#include "model/values/values.h"
#include "support/gcc.h"

namespace sidecheck {

// STAYS must be evaluated in every iteration of NEST, which ends as soon as it does not hold.
// Nothing if the comparison's own inequality says as much.
std::optional<Fact> bound_on_counter(const Comparison &stays, Loop *nest, Values &values);

// An iteration gets past the exit only if STRIDE times the number of earlier ones is at most
// DISTANCE.
struct TripCount {
  Polynomial distance;
  mpz_class stride;
  std::vector<Precondition> preconditions;
  bool is_exact; // It gets past the exit whenever that holds.
};

// Returns nothing unless each iteration of NEST tests for EXIT, and that bounds their number.
std::optional<TripCount> trip_count_by(edge exit, Loop *nest, Values &values);

} // namespace sidecheck
