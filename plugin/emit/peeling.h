// SPDX-License-Identifier: GPL-3.0-or-later
// Puts a checked copy of a loop in front of it, which hands over once the awaited blocks have run.
#pragma once

#include "plan/peeling.h"

namespace sidecheck {

// In two steps, as versioning.h asks.
class PeelingEmitter {
public:
  explicit PeelingEmitter(const PeelingPlan &plan) : plan_(plan) {}

  void copy_loop();
  void connect();

private:
  const PeelingPlan &plan_;
  Loop *copy_ = nullptr;
  std::vector<basic_block> awaited_; // In the copy.
};

} // namespace sidecheck
