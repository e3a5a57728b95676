// SPDX-License-Identifier: GPL-3.0-or-later
// The slice of a loop that tells whether an iteration runs to its end: every check, every exit, and
// all that those need. It has no effect, and can start at any iteration.
#pragma once

#include "model/checks/check.h"
#include "model/memory/scope.h"
#include "model/values/values.h"
#include "support/gcc.h"

namespace sidecheck {

struct Scan {
  struct Induction {
    gphi *phi;
    Polynomial step; // Over values from outside the loop.
  };
  // The blocks from one that runs in every iteration up to the next, which the slice skips.
  struct Shortcut {
    basic_block from, to;
  };

  std::vector<basic_block> blocks;
  std::unordered_set<const gimple *> statements;
  std::vector<Shortcut> shortcuts;
  std::vector<edge> stops; // Exits and failures.
  std::vector<gimple *> loads;
  std::vector<Induction> inductions;
  std::vector<tree> live_ins;  // SSA names.
  std::vector<tree> variables; // Of the frame or the thread, to be reached by address.
  // Why the slice cannot run ahead, if it cannot.
  const char *obstacle = nullptr;
};

// CHECKS are all the checks of SCOPE, whose failure paths it must leave out.
Scan scan_of(const Scope &scope, const std::vector<Check> &checks, Values &values);

// Whether SCAN uses what LOAD reads only to decide whether to stop. An overtaken helper may read
// what the loop has since overwritten, and then such a value can do no harm.
bool only_decides(const Scan &scan, gimple *load);

// Whether two copies of the scope's arithmetic could round differently.
bool may_round_differently(const Scope &scope);

} // namespace sidecheck
