// SPDX-License-Identifier: GPL-3.0-or-later
// Takes a memory reference apart, into the terms whose sum is the address of its first byte.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

struct Address {
  tree pointer = NULL_TREE;  // Either this,
  tree variable = NULL_TREE; // or the address of this.
  tree offset = NULL_TREE;   // In bytes, as GENERIC; null if there is none.
  HOST_WIDE_INT bytes = 0;   // Modulo the size of the address space.
};

// Nothing if REFERENCE does not start at a byte that a plain pointer could point to. With
// IS_TAKEN the function takes that address already, so it can be taken again.
std::optional<Address> address_in(tree reference, bool is_taken = false);

} // namespace sidecheck
