// SPDX-License-Identifier: MIT
// Signals. A thread that has overtaken a failed check may crash; the check is reported first.
#pragma once

#include "kernel.h"

namespace sidecheck {

// Puts a handler in front of the program's own for each fault. Only the first call acts, and no two
// may overlap.
void catch_faults();

// Takes the handlers out again, unless the program has replaced them.
void release_faults();

// Lets faults reach the calling thread, and returns the signals that were blocked.
kernel::Signals unblock_faults();

// Whether a handler would see the faults of a thread with these signals BLOCKED, and could be
// installed without changing how the program takes them.
bool can_catch_faults(kernel::Signals blocked);

// Whether a thread with these signals BLOCKED may be in a handler, where it must not allocate.
bool may_be_in_signal_handler(kernel::Signals blocked);

} // namespace sidecheck
