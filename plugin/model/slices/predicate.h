// SPDX-License-Identifier: GPL-3.0-or-later
// Divides a region between the helper and the main thread.
//
//     a = p->x;              a = p->x;
//     s = sin(a);            if (refused) {
//     if (s > 2) fail();         s = sin(a);           sunk statements
//     n = p->n;         =>       if (s > 2) fail();    anchor; a check that moves
//     if (i >= n) fail();        n = p->n; ...
//     use(n);                } else {
//                                n = p->n;             prefix: the main thread needs it, too
//                                if (i >= n) ...       guard: if it fails, the region runs in place
//                                send(a);              operand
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
  // Statements before the anchor whose results only the region uses, in order. They move into it.
  std::vector<gimple *> sunk;
  // The sunk statements, the anchor and the statements of the region's blocks, in order.
  std::vector<gimple *> body;
  std::vector<basic_block> failure_blocks; // Of `checks`.

  std::vector<Check> checks; // Those that move.
  std::vector<Check> guards; // Those that stay.

  // What the main thread runs before it sends the job, guards included, in order.
  std::vector<gimple *> prefix;
  // What the helper runs of the body and the failure blocks.
  StatementSet slice;
  // Statements of the main thread's that the helper repeats to save on operands, in order.
  std::vector<gimple *> recomputed;

  std::vector<tree> operands; // By value.
  std::vector<Variable> variables;
  std::vector<Access> reads; // What the slice reads of other memory.

  // GCC may round two copies of the slice differently, so there must be only one, which the main
  // thread calls too.
  bool needs_one_body = false;

  // Of the region's start, in reverse postorder.
  unsigned position() const { return gimple_uid(body[sunk.size()]); }
  // The values that the main thread has when it sends the job.
  Availability available() const;
  // Whether the slice stores by index or pointer, and so must not run before the checks that
  // precede it.
  bool scatters() const;
  // Whether the slice has its own ORIGIN, as origins_of gives it.
  bool has_private(tree origin) const;
  // Whether ACCESS touches only such variables.
  bool is_private(const Access &access) const;
};

// Says which checks may leave the main thread.
struct Mobility {
  std::function<bool(const Check &)> is_open;   // No earlier step has dealt with it.
  std::function<bool(const Check &)> is_pinned; // The assignment keeps it.
};

// The predicate that moves SEED with REGION, or else nothing and perhaps an OBSTACLE.
std::optional<Predicate> divide(const FunctionInfo &info, const Region &region, const Check &seed,
                                const Mobility &mobility, const StatementSet &taken,
                                Obstacle &obstacle);

} // namespace sidecheck::behind
