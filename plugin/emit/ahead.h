// SPDX-License-Identifier: GPL-3.0-or-later
// Carries out an `ahead` plan, in three steps that a round takes for all its loops in turn.
#pragma once

#include "emit/versioning.h"
#include "plan/ahead.h"

namespace sidecheck {

class AheadEmitter {
public:
  // Writes the scan function, while the parent is still as it was planned for.
  explicit AheadEmitter(const AheadPlan &plan);

  // Makes the check-free copy. The loop itself stays, for when the helper is of no use.
  void copy_loop();
  void connect();

  const AheadPlan &plan() const { return plan_; }
  const LoopCopy &copy() const { return copy_; }

private:
  const AheadPlan &plan_;
  tree scan_function_;
  LoopCopy copy_;
  std::vector<Check> copied_checks_; // Exits too.
};

} // namespace sidecheck
