// SPDX-License-Identifier: GPL-3.0-or-later
// The table of the checks that GCC's own flags put in. For each kind it says how to recognise one,
// the condition under which it passes, and how to remove it. The placements know conditions, never
// kinds, so a new kind needs only an entry here.
#pragma once

#include "model/checks/kind.h"
#include "model/values/comparison.h"

namespace sidecheck {

// What is left of a check in a copy that is known to pass it.
enum class Removal {
  take_branch,      // Control goes the passing way.
  delete_call,      // Nothing.
  plain_arithmetic, // The operation, without its test for overflow.
  plain_call,       // The library function that a fortified one stands for.
};

// Memory whose shadow must be clean, for AddressSanitizer.
struct ShadowedBytes {
  tree address, size;
  long alignment; // That GCC takes the address to have.
};

// A kind of check that is a single statement, which GCC turns into a branch only later.
struct KindRule {
  Kind kind;
  bool (*matches)(const gimple *);
  // The sanitizers that can be told to let the program go on after a failure.
  unsigned sanitizers;
  // The check passes if all of these hold. Null if no comparison can tell.
  std::optional<Tests> (*passes_if)(const gimple *);
  Removal removal;
  // It fails unless they hold, and it has no result and no other effect, so it is as good as a
  // branch: later code may rely on it, and it can run late.
  bool is_like_branch = false;
  // It also passes if the shadow of these bytes is clean.
  ShadowedBytes (*passes_if_clean)(const gimple *) = nullptr;

  Outcome outcome() const {
    return sanitizer_recovers(sanitizers) ? Outcome::returns : Outcome::ends_process;
  }
};

// Null if STATEMENT is no such check.
const KindRule *rule_for(const gimple *statement);

// The kind of check whose branch leads to CALL, if that is to one of UBSan's handlers.
std::optional<Kind> kind_of_ubsan_handler(const gimple *call);

// Whether __builtin_unreachable is a check in the current function, and no promise.
bool is_unreachable_reported();

// The kind of check that passes its message to CALL, one of libgfortran's handlers.
Kind kind_of_fortran_handler(const gimple *call);

// Whether CALL does nothing but test for a sanitizer's finding or report one, and so changes
// nothing that the program can see.
bool is_sanitizer_report(const gimple *call);

// The function that a fortified CALL is with its check removed; null if there is none.
tree unfortified_callee(const gimple *call);

} // namespace sidecheck
