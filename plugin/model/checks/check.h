// SPDX-License-Identifier: GPL-3.0-or-later
// Recognises checks by their shape.
#pragma once

#include "model/checks/handler.h"

namespace sidecheck {

// A branch to a failure path, or a statement that GCC will turn into one. Each branch of
// `assert(a && b)` is a check of its own.
struct Check {
  gimple *statement;
  edge failure, success; // Null unless it is a branch.
  gimple *handler;       // The call in which the failure path ends, or else the statement itself.
  Kind kind;
  Outcome outcome;
  const KindRule *rule = nullptr; // Null for a branch.
  // No handler is known: the branch only looks like a check, which is enough to prove or hoist it.
  bool is_inferred = false;

  basic_block block() const { return gimple_bb(statement); }
  bool is_branch() const { return failure != nullptr; }
  bool is_like_branch() const { return rule ? rule->is_like_branch : !is_inferred; }
  Removal removal() const { return rule ? rule->removal : Removal::take_branch; }
  // Whether the statement does some of the program's work too.
  bool is_part_of_work() const {
    return removal() == Removal::plain_arithmetic || removal() == Removal::plain_call;
  }
  location_t location() const;
};

// Whether any comparisons can tell that CHECK passes. No other check may be removed on their word.
bool has_condition(const Check &check);

// CHECK passes if all of these hold. If it has no condition, this is one that never holds.
Tests passing_comparisons(const Check &check);

// The checks of a function, in reverse postorder. Branches within a failure path are not checks.
std::vector<Check> find_checks(function *fun, const Options &options);

// If FUN does nothing but lead to a handler, an attribute that makes a call to FUN count as that
// handler, even where its body is out of sight. Otherwise null.
tree handler_label_for(function *fun, const Options &options);

} // namespace sidecheck
