// SPDX-License-Identifier: GPL-3.0-or-later
// Partitions a region into the slice, which the helper runs, and the statements that the main
// thread retains, because it needs their results or because they are checks that must stay.
//
//     a = p->x;              a = p->x;
//     s = sin(a);            if (refused) {
//     if (s > 2) fail();         s = sin(a);           A sunk statement.
//     n = p->n;         =>       if (s > 2) fail();    The leader, here a check that moves.
//     if (i >= n) fail();        n = p->n; ...
//     use(n);                } else {
//                                n = p->n;             A retained statement.
//                                if (i >= n) ...       A kept check. If it fails, all runs in
//                                place. send(a);              An operand.
//                            }
#pragma once

#include "model/memory/accesses.h"
#include "model/slices/region.h"

namespace sidecheck::behind {

using StatementSet = std::unordered_set<const gimple *>;

// A variable of the frame or the thread that the slice uses.
struct Variable {
  enum class Transport {
    none,    // It is scratch space: the slice has one of its own.
    eager,   // The slice's own starts as a copy.
    address, // The slice reads it in place.
  };

  tree decl;
  Transport transport;
};

struct Predicate {
  Region region;
  // Statements before the leader whose results only the region uses, in order. They move into it.
  std::vector<gimple *> sunk;
  // The sunk statements, the leader and the statements of the region's blocks, in order.
  std::vector<gimple *> body;
  std::vector<basic_block> failure_blocks; // The moved checks lead to these.

  std::vector<Check> checks;      // These move to the helper.
  std::vector<Check> kept_checks; // These stay on the main thread.

  // The main thread runs these, in order, before it sends the job. They include the kept checks.
  std::vector<gimple *> retained;
  // The helper runs these statements of the body and the failure blocks.
  StatementSet slice;
  // Statements of the main thread's that the helper repeats to save on operands, in order.
  std::vector<gimple *> recomputed;

  std::vector<tree> operands; // These are sent by value.
  std::vector<Variable> variables;
  std::vector<Access> reads; // The slice reads this memory besides its variables.

  // GCC may round two copies of the slice differently, so there must be only one, which the main
  // thread calls too.
  bool needs_one_body = false;

  // Where the region starts, in the order of the function's layout.
  unsigned position() const { return gimple_uid(body[sunk.size()]); }
  // The values that the main thread has when it sends the job.
  Availability available() const;
  // Whether the slice stores by index or pointer, and so must not run before the checks that
  // precede it.
  bool scatters() const;
  // Whether the slice has its own copy of the variable ORIGIN.
  bool has_private(tree origin) const;
  // Whether ACCESS touches only such variables.
  bool is_private(const Access &access) const;
};

// Says which checks may leave the main thread.
struct CheckStatus {
  std::function<bool(const Check &)> is_open;   // No earlier step has dealt with it.
  std::function<bool(const Check &)> is_pinned; // The assignment keeps it.
};

// Returns the predicate that moves the check SEED with REGION. If there is none, OBSTACLE may say
// why. TAKEN holds the statements of other predicates.
std::optional<Predicate> partition_region(const FunctionInfo &info, const Region &region,
                                          const Check &seed, const CheckStatus &status,
                                          const StatementSet &taken, Obstacle &obstacle);

} // namespace sidecheck::behind
