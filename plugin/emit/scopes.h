// SPDX-License-Identifier: GPL-3.0-or-later
// Takes AddressSanitizer's marks from variables that cannot be used after their scope.
//
//   .ASAN_MARK (UNPOISON, &t, 16);
//   .ASAN_CHECK (&t.x, 4);
//   .ASAN_CHECK (&q->x, 4);          =>      .ASAN_CHECK (&q->x, 4);
//   t.x = q->x;                              t.x = q->x;
//   .ASAN_MARK (POISON, &t, 16);
//
// The marks take the variable's address, which keeps every iterator and small vector of inlined C++
// in memory, each access tested. Without them GCC puts it in registers, as with checks off.
#pragma once

#include "model/memory/lifetimes.h"

namespace sidecheck {

// Leaves virtual operands to be updated.
void unmark_variables(const Confinement &confinement);

// The test of an access is a statement of its own, which outlives the access. But a call may report
// too, from its callee or from libasan's version of a library function. This keeps GCC from
// deleting or folding any such call of FUN once the marks have gone.
void pin_calls(function *fun);

// A variable's place in the frame: the least comes first.
using FrameRank = std::tuple<HOST_WIDE_INT, unsigned, unsigned>;

// That of the first variable that FUN keeps in memory, if it takes the address of any.
std::optional<FrameRank> start_of_frame(function *fun);

// An access before a frame's first variable is an underflow, and one before any other an overflow.
// If the variable of rank FIRST has left the frame, this gives another its place, and returns true.
bool keep_start_of_frame(function *fun, FrameRank first);

} // namespace sidecheck
