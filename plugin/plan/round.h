// SPDX-License-Identifier: GPL-3.0-or-later
// The changes to disjoint loops that are decided together, and then made together.
#pragma once

#include "plan/ahead.h"
#include "plan/hoist.h"
#include "plan/peeling.h"
#include "plan/strip-mining.h"

namespace sidecheck {

struct Round {
  std::vector<HoistPlan> hoists;
  std::vector<AheadPlan> aheads;
  std::vector<PeelingPlan> peelings;
  std::vector<StripMiningPlan> strip_minings;

  size_t size() const {
    return hoists.size() + aheads.size() + peelings.size() + strip_minings.size();
  }
};

} // namespace sidecheck
