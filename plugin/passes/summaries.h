// SPDX-License-Identifier: GPL-3.0-or-later
// Summarises the functions of a compilation, callees first.
#pragma once

#include "support/gcc.h"

namespace sidecheck::behind {

// Leaves each summary, and any footprints, in attributes of the function.
void summarise_functions();

// GCC takes a thread-local variable's address for a constant, and may build it into a clone that
// has its original's summary. Corrects that summary, and those of the callers.
void bind_clones_to_threads();

} // namespace sidecheck::behind
