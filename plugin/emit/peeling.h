// SPDX-License-Identifier: GPL-3.0-or-later
// Puts a checked copy of a loop in front of it, which hands over once the awaited blocks have run.
#pragma once

#include "emit/versioning.h"
#include "plan/peeling.h"

namespace sidecheck {

// In two steps, as versioning.h asks.
class PeelingEmitter {
public:
  explicit PeelingEmitter(const PeelingPlan &plan) : plan_(plan) {}

  void copy_loop();
  void connect();

  const LoopCopy &copy() const { return copy_; }

private:
  const PeelingPlan &plan_;
  LoopCopy copy_;
};

} // namespace sidecheck
