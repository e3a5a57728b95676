// SPDX-License-Identifier: GPL-3.0-or-later
// Recognises the checks of a library whose handler is unknown, by what their failing arm says.
// Proving a branch, or hoisting it, is right whatever the branch is, so this can be generous.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// If ARM, an edge out of a branch, leads to a short stretch of code that does nothing but complain,
// the statement that gives it away: one that names the source file, its own line, a condition or
// an error. Otherwise null.
gimple *complaint_on(edge arm);

} // namespace sidecheck
