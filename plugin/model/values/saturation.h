// SPDX-License-Identifier: GPL-3.0-or-later
// Recognises how __builtin_dynamic_object_size follows a pointer that moves: the room that is left
// falls by each step, but never below zero.
//
//     whole = MAX (size, room);
//     used = whole - room + 12;
//     room = MAX (whole, used) - used;
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Says that a value is no less than `from - amount`, as integers.
struct SaturatingDecrease {
  tree from;
  long amount;
};

std::optional<SaturatingDecrease> as_saturating_decrease(tree value);

} // namespace sidecheck
