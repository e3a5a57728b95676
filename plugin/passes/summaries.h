// SPDX-License-Identifier: GPL-3.0-or-later
// The interprocedural passes that `behind` needs. They leave what they find out about a function in
// its attributes.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Lets a predicate call an inline function or template that holds checks of its own.
unsigned make_private_copies();

// Visits callees first.
void summarise_functions();

// GCC takes a thread-local variable's address for a constant, and may build it into a clone that
// has its original's summary. This corrects that summary, and those of the callers.
void bind_clones_to_threads();

void mark_non_recursive_functions();

} // namespace sidecheck
