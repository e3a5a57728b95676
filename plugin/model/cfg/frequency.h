// SPDX-License-Identifier: GPL-3.0-or-later
// How often blocks run.
#pragma once

#include "support/gcc.h"

namespace sidecheck::behind {

inline bool has_measured_profile() {
  return profile_status_for_fn(cfun) == PROFILE_READ;
}

// GCC's profile of the current function. Where that is only a guess, it gives every loop a handful
// of iterations; they are replaced by the loop's bound, or by the number in model/slices/costs.h.
class Frequencies {
public:
  // Executions of BLOCK for each call of the function.
  double runs(basic_block block);

  // Executions of LOOP's header each time that the loop is entered.
  double trips(class loop *loop);

  // Whether `trips` rests on neither a profile nor a small bound.
  static bool is_guess(class loop *loop);

private:
  double correction(class loop *loop);

  std::unordered_map<class loop *, double> corrections_;
};

} // namespace sidecheck::behind
