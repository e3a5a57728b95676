// SPDX-License-Identifier: MIT
// How an owner waits for its helper to let go of a segment or a strip.
#pragma once

#include "kernel.h"

namespace sidecheck {

// Adds to the calling thread's stalls the part of its lifetime in which the helper had no CPU.
class StallMeter {
public:
  StallMeter();
  ~StallMeter();
  StallMeter(const StallMeter &) = delete;
  StallMeter &operator=(const StallMeter &) = delete;

private:
  int helper_;
  Nanoseconds began_, exactly_began_, helper_time_;
};

template <typename Condition> void await_helper(Condition has_let_go) {
  constexpr int spins_unmetered = 2048;
  for (int spins = 0; spins < spins_unmetered; ++spins) {
    if (has_let_go())
      return;
    relax();
  }
  const StallMeter meter;
  spin_until(has_let_go);
}

} // namespace sidecheck
