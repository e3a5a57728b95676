// SPDX-License-Identifier: GPL-3.0-or-later
// Recognises checks by their shape.
#pragma once

#include "gcc.h"
#include "options.h"

namespace sidecheck {

// What wrote the check, as far as its handler tells.
enum class Kind { assertion, library, bounds, null, divisor, trap, exception, contract, other };

// What the handler does once the check has failed.
enum class Outcome {
  ends_process,
  leaves, // It does not return, but may throw or jump.
  returns,
};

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

// The name of the function that CALL calls, without a clone's suffix; empty if it is indirect.
std::string_view callee_name(const gimple *call);

// Whether CALL reports a sanitizer's finding, and so changes nothing that the program can see.
bool is_sanitizer_report(const gimple *call);

// Whether CALL is the one that ends the process after a C++26 contract is violated.
bool is_contract_termination(const gimple *call);

// Whether STATEMENT leaves the program's memory alone, although GCC takes it for a store.
inline bool only_seems_to_write(const gimple *statement) {
  return is_sanitizer_report(statement) || is_observable_checkpoint(statement);
}

// The word that reports use.
const char *name_of(Kind kind);

} // namespace sidecheck
