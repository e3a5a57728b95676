// SPDX-License-Identifier: GPL-3.0-or-later
// Bounds a loop's counter by an exit test whose operands may wrap.
#pragma once

#include "model/values/comparison.h"
#include "model/values/values.h"
#include "support/gcc.h"

namespace sidecheck {

// STAYS must be evaluated in every iteration of NEST, which ends as soon as it does not hold.
// Nothing if the comparison's own inequality says as much.
std::optional<Fact> bound_on_counter(const Comparison &stays, Loop *nest, Values &values);

} // namespace sidecheck
