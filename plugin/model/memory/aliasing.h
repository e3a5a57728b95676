// SPDX-License-Identifier: GPL-3.0-or-later
// Tells whether a write may touch what a read does, when the two run at different times.
//
// GCC's alias oracle speaks of one execution of each, with the same values in their SSA names. The
// placements move reads across iterations, so they ask here.
#pragma once

#include "model/memory/accesses.h"

namespace sidecheck {

// The pointer through which REFERENCE goes, if it does not name a variable.
tree base_pointer_of(tree reference);

// Whether READ may see what WRITE has stored earlier, in any iterations of the loops around them.
bool may_feed(const Access &write, const Access &read);

// The same for all that STORE writes, within one run of NEST. READ has a reference, and MOVES says
// whether its base pointer may change between the two.
bool may_feed_within(const Loop *nest, gimple *store, const Access &read, bool moves);

// Whether WRITE may change what READ would have seen, if READ is put off until after it.
bool may_disturb(const Access &write, const Access &read);

// A store may give its memory a new type. Types tell it apart from an earlier read only if the same
// place has just been read with the type that is stored.
bool keeps_type(const Access &write);

} // namespace sidecheck
