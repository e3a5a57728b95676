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

// Whether STATEMENT calls a function that the user has named with --handler, and so has promised to
// neither throw nor jump.
bool is_named_handler(const gimple *statement, const Options &options);

// The attribute that makes a call to a function count as HANDLER.
tree label_of(const Handler &handler);

} // namespace sidecheck
