// SPDX-License-Identifier: GPL-3.0-or-later
// The range of addresses that an access covers, as expressions that can be evaluated before it
// runs.
#pragma once

#include "model/memory/accesses.h"
#include "model/values/loop-bounds.h"

namespace sidecheck::behind {

// All three are GENERIC, in sizetype. A range that turns out at run time to be unknown covers every
// address.
struct AddressRange {
  tree low, high; // The first byte, and the one after the last.
  // If this is set, so many bytes from `low` on are there to be read whenever the access's loop
  // starts, or the access itself runs. It reads no others.
  tree readable_bytes = NULL_TREE;
};

// What one execution of ACCESS covers, as seen from POINT.
std::optional<AddressRange> range_of(const Access &access, const Availability &point);

// What ACCESS covers in one run of the nest that BOUNDS are for.
std::optional<AddressRange> range_of(const Access &access, LoopBounds bounds);

} // namespace sidecheck::behind
