// SPDX-License-Identifier: GPL-3.0-or-later
// Tells which values new code can use at one point of the program, and rewrites expressions so that
// they use no others.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

class Availability {
public:
  // HAS_RUN says whether a statement has been executed whenever control reaches the point.
  explicit Availability(std::function<bool(gimple *)> has_run) : has_run_(std::move(has_run)) {}

  static Availability on_function_entry();
  static Availability on_entry_to(const Loop *nest);
  // The point is right before the statement whose operands are asked about.
  static Availability in_place();

  // Returns EXPRESSION as GENERIC over the available values, or null. The result is safe to
  // evaluate even if the program does not get as far as EXPRESSION.
  tree express(tree expression) const { return express(expression, max_depth); }
  // The same for the address of REFERENCE, in sizetype.
  tree address_of(tree reference) const { return address_of(reference, max_depth); }

private:
  static constexpr int max_depth = 10;

  tree express(tree expression, int depth) const;
  tree address_of(tree reference, int depth) const;

  std::function<bool(gimple *)> has_run_;
};

} // namespace sidecheck
