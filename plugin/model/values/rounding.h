// SPDX-License-Identifier: GPL-3.0-or-later
// Tells whether two copies of the same floating-point code are sure to give the same result.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// The ways in which the flags let GCC round, from the strictest.
enum class Rounding {
  unique,
  // A product may be fused with a sum, or be kept in a wider register. The last bits may differ.
  contracted,
  // Terms may be regrouped, and the results may differ by any amount.
  reassociated,
};

Rounding rounding_of(const gimple *statement);

// Whether STATEMENTS may depend on the last bit of a floating-point value that they are given or
// compute. They do not if they only do arithmetic on such values and test them against bounds.
bool tests_for_equality(const std::vector<gimple *> &statements);

} // namespace sidecheck
