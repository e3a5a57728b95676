// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps what the helper needs of a frame from changing the rest of the function.
#pragma once

#include "emit/code.h"

namespace sidecheck {

// A new variable of the current function, for WORDS words that are passed by address.
tree new_buffer(HOST_WIDE_INT words, const char *name);

// Says that nothing reads VARIABLE from here on.
void end_life(Code &code, tree variable);

// To be called once the current function uses the helper, while its points-to sets are still those
// of the function as it was. It keeps tail calls, and new warnings about the frame's size away.
void conceal_frame_changes();

} // namespace sidecheck
