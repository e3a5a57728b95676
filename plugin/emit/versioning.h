// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a loop's check-free copy. The loop's own blocks become that copy, so that the statements
// which plans name stay valid; the new blocks are the fallback, with every check.
//
// These functions leave SSA form and dominators to finish_changes(), so that one update serves all
// the loops of a round. Those loops must be disjoint.
#pragma once

#include "emit/guard.h"
#include "plan/hoist.h"

namespace sidecheck {

// A new copy of a loop, and what in it stands for each part of the loop that was copied.
struct LoopCopy {
  Loop *loop = nullptr;
  std::unordered_map<basic_block, basic_block> blocks;
  std::unordered_map<const gimple *, gimple *> statements; // But for PHIs and debug statements.

  Check copy_of(Check check) const;
};

// Nothing enters the copy yet. It will take over with the given PROBABILITY. Needs dominators, so
// copy all of a round's loops before anything else.
LoopCopy copy_loop(Loop *nest, profile_probability probability);

// Makes FROM, which has no successor yet, enter FALLBACK. If it comes from within the original
// loop, the fallback resumes with the iteration that has begun there.
void enter_fallback(basic_block from, Loop *fallback, Loop *resumed);

// The code of an emitted guard.
struct EmittedGuard {
  edge passed = nullptr, failed = nullptr; // The second is null if there is no test.
  basic_block start = nullptr;
  GuardNeeds needs = {};
  std::vector<gcond *> inequalities = {};
};

// In two steps, as copy_loop() asks.
class HoistEmitter {
public:
  explicit HoistEmitter(const HoistPlan &plan);
  void copy_loop();
  void connect();

  const HoistPlan &plan() const { return plan_; }
  // Empty unless the plan needs one.
  const LoopCopy &copy() const { return fallback_; }
  const EmittedGuard &guard() const { return guard_; }

private:
  const HoistPlan &plan_;
  LoopCopy fallback_;
  EmittedGuard guard_;
};

// Brings SSA form, the CFG, dominators and loops up to date.
void finish_changes(function *fun);

} // namespace sidecheck
