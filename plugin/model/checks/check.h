// SPDX-License-Identifier: GPL-3.0-or-later
// Recognises checks by their shape.
#pragma once

#include "model/checks/handler.h"

namespace sidecheck {

// A branch to a failure path, or a sanitizer's internal call that will become one. Each branch of
// `assert(a && b)` is a check of its own.
struct Check {
  gimple *statement; // A gcond, or a call to .UBSAN_BOUNDS or .UBSAN_NULL.
  edge failure;      // Null for an internal call.
  edge success;      // Null for an internal call.
  gcall *handler;    // The call in which the failure path ends; the internal call itself.
  Kind kind;
  Outcome outcome;

  basic_block block() const { return gimple_bb(statement); }
  bool is_branch() const { return failure != nullptr; }
  location_t location() const;
};

// The checks of a function, in reverse postorder. Branches within a failure path are not checks.
std::vector<Check> find_checks(function *fun, const Options &options);

// If FUN does nothing but lead to a handler, an attribute that makes a call to FUN count as that
// handler, even where its body is out of sight. Otherwise null.
tree handler_label_for(function *fun, const Options &options);

} // namespace sidecheck
