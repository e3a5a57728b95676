// SPDX-License-Identifier: GPL-3.0-or-later
// The small pure functions that guards call. Each is written once into a compilation that needs it,
// so that `exact` mode needs no library.
//
// As for any new function, the current one must have no SSA update pending.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// `uint64_t magnitude(uint64_t address, uint64_t bytes)`, for at least one block of data of TYPE.
// It returns a number that no datum exceeds. If a datum is negative, it returns the negation of a
// number that no datum exceeds or falls below the negation of.
tree magnitude_routine(tree type);

// `uint64_t poisoned(uint64_t start, uint64_t end)`, which is zero only if AddressSanitizer would
// let the program touch each byte of that range. It never faults or reports.
tree shadow_routine();

// The shadow of the BYTES * 8 bytes that start in the granule of ADDRESS, as an unsigned integer.
class Code;
tree read_shadow(Code &code, tree address, unsigned bytes);

} // namespace sidecheck
