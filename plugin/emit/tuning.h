// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps GCC from making worse code of a loop once it has lost its checks.
#pragma once

#include "plan/round.h"

namespace sidecheck {

class LoopTuner {
public:
  // Call it before ROUND is carried out.
  void note(const Round &round);
  // Call it after the last round: a store that is kept scalar is a fence.
  void apply(function *fun, const Options &options) const;

private:
  std::vector<gimple *> scalar_stores_;
  std::set<int> relieved_; // The numbers of the loops that have lost checks.
};

} // namespace sidecheck
