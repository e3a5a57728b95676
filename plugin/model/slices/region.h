// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the part of the control flow that a predicate takes up.
#pragma once

#include "model/slices/function-info.h"

namespace sidecheck::behind {

// Blocks that are entered at one point and left at one point, unless a check fails, and that write
// nothing but local variables.
//
//       head: ...; if (p)  <- leader
//               /    \      .
//            blocks, loops --> failure paths
//               \    /  <- exits
//            continuation
//
// A sanitizer's call is a region by itself: it is the leader, with no blocks and no exits.
struct Region {
  basic_block head = nullptr;
  gimple *leader = nullptr;        // The branch that ends the head, if it has one.
  std::vector<basic_block> blocks; // Each after its predecessors, back edges aside.
  std::vector<edge> exits;

  bool is_single_call() const { return exits.empty(); }
  // Whether BLOCK, the head or one of `blocks`, runs whenever the region passes.
  bool always_runs(basic_block block) const;
  // Whether BLOCK may run more than once each time.
  bool repeats(basic_block block) const {
    return flow_loop_nested_p(head->loop_father, block->loop_father);
  }
  // The outermost of the region's loops that hold BLOCK, or null.
  class loop *outermost_loop(basic_block block) const {
    return repeats(block) ? superloop_at_depth(block->loop_father, bb_loop_depth(head) + 1)
                          : nullptr;
  }
};

// Why a statement cannot run late on another thread.
struct Obstacle {
  enum class Cause {
    none,
    effect,        // It is a fence.
    thread_bound,  // It uses thread-local data.
    store,         // It writes memory that the program may read.
    handler,       // It is a check whose handler may not end the process.
    kept_check,    // It is a check that must stay, but depends on what the helper would compute.
    shared_result, // The program needs its result too.
    variable,      // It uses a local variable that can be neither copied nor shared.
    rounding,      // GCC may round it in more than one way.
  };

  Cause cause = Cause::none;
  gimple *statement = nullptr;
  Outcome outcome = Outcome::leaves; // Of the handler, if that is the cause.

  explicit operator bool() const { return cause != Cause::none; }
};

Obstacle obstacle_in(gimple *statement, const Effects &effects);

struct Regions {
  std::vector<Region> candidates; // They are sorted from the smallest.
  Obstacle obstacle;              // This keeps the search from finding a larger one.
};

// The regions that hold CHECK and no statement in TAKEN.
Regions regions_around(const FunctionInfo &info, const Check &check,
                       const std::unordered_set<const gimple *> &taken);

} // namespace sidecheck::behind
