// SPDX-License-Identifier: GPL-3.0-or-later
// The passes that free variables of AddressSanitizer's marks.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

unsigned unmark_confined_variables(function *fun);

// To be run once no more variables will leave the frame.
unsigned restore_start_of_frame(function *fun);

// Whether PASS must leave out the current function. A frame with a marked variable makes no tail
// call, and so shows in the stack of each report.
bool would_remove_frame(const opt_pass *pass);

} // namespace sidecheck
