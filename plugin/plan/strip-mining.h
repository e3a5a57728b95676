// SPDX-License-Identifier: GPL-3.0-or-later
// Plans to cut a loop into strips, so that a guard need speak only for the next few iterations.
//
//                                   do {
//   for (i = 0; i < n; i++)           end = min(n, i + length);
//     body;                    =>     for (; i < end; i++)        // This loop gets the guard.
//                                       body;
//                                   } while (i < n);
//
// A loop with no such bound, as `while (*p++)` is, gets a counter of its own.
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
  // Null if it has no such test.
  edge stays = nullptr;
  tree_code code = ERROR_MARK;
  tree variable = NULL_TREE, bound = NULL_TREE;
  long step = 0; // Of the variable.
  // The most iterations in the first strip, and in any. Each is up to twice as long as the last.
  long first_length = 0, length = 0;
  std::vector<Stream> streams = {};

  std::string to_string() const;
};

// Nothing unless a guard for each strip of NEST would pay. ROOM is as for plan_hoist().
std::optional<StripMiningPlan> plan_strip_mining(const Snapshot &snapshot, Loop *nest,
                                                 unsigned room);

} // namespace sidecheck
