// SPDX-License-Identifier: GPL-3.0-or-later
// What a function is sure to read through a pointer parameter, where that is all that it does with
// the pointer. Its caller may then pass a copy of that memory instead.
#pragma once

#include "model/effects/effects.h"
#include "model/memory/accesses.h"
#include "options/options.h"

namespace sidecheck::behind {

// A copy must have the address of its original, modulo this.
constexpr unsigned copy_alignment = 64;

// GENERIC, in sizetype.
struct Footprint {
  tree low, bytes;
};

// Whether the current function, which has SUMMARY, is worth looking at. This needs no loops.
bool may_have_footprints(const Effects &summary);

// An attribute that holds the footprints of the current function, or null if it has none.
tree footprints_attribute(const Options &options);

// The footprint of a callee's ACCESS, in terms of the call's arguments.
std::optional<Footprint> footprint_of(const Access &access);

} // namespace sidecheck::behind
