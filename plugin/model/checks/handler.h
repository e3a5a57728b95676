// SPDX-License-Identifier: GPL-3.0-or-later
// Recognises the calls in which a failed check ends.
#pragma once

#include "model/checks/kinds.h"
#include "options/options.h"
#include "support/gcc.h"

namespace sidecheck {

struct Handler {
  gcall *call = nullptr;
  Kind kind = Kind::other;
  Outcome outcome = Outcome::leaves;
};

std::optional<Handler> as_handler(gimple *statement, const Options &options);

// Whether STATEMENT, on the way to a handler, may throw or jump and so never get there. The
// system's libraries, with which a message is put together and printed, are taken not to.
bool may_divert(gimple *statement, const Options &options);

// The attribute that makes a call to a function count as HANDLER.
tree label_of(const Handler &handler);

// The name of the function that CALL calls, without a clone's suffix; empty if it is indirect.
std::string_view callee_name(const gimple *call);

// Whether CALL is to the program's own version of a library's handler, which may do anything.
bool is_replaced_handler(const gimple *call);

// Whether CALL is the one that ends the process after a C++26 contract is violated.
bool is_contract_termination(const gimple *call);

// Whether STATEMENT leaves the program's memory alone, although GCC takes it for a store.
inline bool only_seems_to_write(const gimple *statement) {
  return is_sanitizer_report(statement) || is_observable_checkpoint(statement);
}

} // namespace sidecheck
