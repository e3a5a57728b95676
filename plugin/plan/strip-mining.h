// SPDX-License-Identifier: GPL-3.0-or-later
// Plans to cut a loop into strips, so that a guard need speak only for the next few iterations.
//
//                                   do {
//   for (i = 0; i < n; i++)           end = min(n, i + length);
//     body;                    =>     for (; i < end; i++)        // This loop gets the guard.
//                                       body;
//                                   } while (i < n);
#pragma once

#include "plan/hoist.h"

namespace sidecheck {

struct StripMiningPlan {
  // Data that the guard will scan. A strip ends where one of them reaches a new page.
  struct Stream {
    Guard addressable;
    Polynomial first;
    long step, span;
  };

  GuardContext context;
  // The loop goes on by this edge, out of its header or into its latch, if `variable CODE bound`.
  edge stays;
  tree_code code;
  tree variable, bound;
  long step;   // Of the variable.
  long length; // The most iterations in a strip.
  std::vector<Stream> streams;

  std::string to_string() const;
};

// The strips that would serve WHOLE, a plan for the loop as if it were one.
std::optional<StripMiningPlan> plan_strip_mining(const Snapshot &snapshot, const HoistPlan &whole);

} // namespace sidecheck
