// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps small hot loops within one cache line. On x86 a loop that crosses one may run at half its
// speed, and any change to a function moves its loops: without this, removing a check could make a
// program slower than its plain build by chance.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Asks for that in FUN, the function that is being compiled.
void align_loops_of(function *fun);

void register_alignment_pass(const char *plugin_name);

} // namespace sidecheck
