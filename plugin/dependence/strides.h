// SPDX-License-Identifier: GPL-3.0-or-later
// Splits a linearised subscript back into dimensions.  If 0 <= i, i' < n, then
//
//   n*j + i == n*j' + i'    exactly when    j == j' and i == i'.
//
// With a symbolic stride that is the only way to linear constraints.  With a constant one it lets
// the cheap tests see one counter at a time.
#pragma once

#include "dependence/pair.h"

namespace sidecheck::dependence {

struct Splits {
  unsigned count = 0;
  bool needed_omega = false;
  bool gave_up = false;
};

// Turns PAIR's strided dimensions into plain ones.  Where the domain validates no split, each
// product becomes an unknown and the pair is no longer exact.
Splits split_symbolic_strides(Pair &pair, omega::Budget &budget);

// Makes the splits that PAIR's box validates, and returns their number.
unsigned split_constant_strides(Pair &pair);

} // namespace sidecheck::dependence
