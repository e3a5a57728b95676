// SPDX-License-Identifier: GPL-3.0-or-later
// Turns checked arithmetic into explicit branches, sooner than GCC would.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

class Code;
struct Arithmetic;

// Returns the wrapped result of OPERATION, which is binary, and jumps to FAILURE if it overflows.
tree jump_on_overflow(Code &code, const Arithmetic &operation, basic_block failure);

// Calls EXPAND, which adds blocks, for the chosen checked arithmetic of FUN. Returns GCC's TODO
// flags.
unsigned expand_arithmetic(function *fun, const std::function<bool(gimple *)> &is_chosen,
                           const std::function<void(gimple *, const Arithmetic &)> &expand);

// GCC's vectoriser drops some of -ftrapv's traps, once no other check keeps it out of their loop.
// So before it runs, those in the loops of the current function will become branches, which are
// also faster than calls.
void keep_traps();

// The pass that does it. It runs once dead arithmetic is gone, which traps in no build.
unsigned expand_kept_traps(function *fun);

// GCC's loop passes write signed arithmetic of their own, as to add up the lanes of a vector, which
// may overflow where the program does not. This pass follows them, and makes that wrap.
unsigned wrap_invented_traps(function *fun);

} // namespace sidecheck
