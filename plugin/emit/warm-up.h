// SPDX-License-Identifier: GPL-3.0-or-later
// Puts a checked copy of a loop in front of it, which hands over once the awaited blocks have run.
#pragma once

#include "plan/warm-up.h"

namespace sidecheck {

// In two steps, as versioning.h asks.
class WarmUpEmitter {
public:
  explicit WarmUpEmitter(const WarmUpPlan &plan) : plan_(plan) {}

  void copy_loop();
  void connect();

private:
  const WarmUpPlan &plan_;
  Loop *copy_ = nullptr;
  std::vector<basic_block> awaited_; // In the copy.
};

} // namespace sidecheck
