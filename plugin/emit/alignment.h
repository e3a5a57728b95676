// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps small hot loops within one cache line. On x86 a loop that crosses one may run at half its
// speed, and any change to a function moves its loops: without this, removing a check could make a
// program slower than its plain build by chance.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Asks for that in the current function.
void ask_for_loop_alignment();

// The pass that does it, on RTL.
unsigned align_small_loops(function *fun);

} // namespace sidecheck
