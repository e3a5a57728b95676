// SPDX-License-Identifier: GPL-3.0-or-later
// The effects of GCC's built-ins, and of the library functions that need no summary.
#pragma once

#include "model/effects/effects.h"

namespace sidecheck {

// Nothing for any other call.
std::optional<Effects> effects_of_known(const gcall *call);

// Whether OBJECT is the C library's `stdout` or `stderr`.
bool is_standard_stream(tree object);

} // namespace sidecheck
