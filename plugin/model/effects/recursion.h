// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the functions that never have two frames on the stack. Only these may use the helper:
// whatever it adds to a frame, if only a saved register, a deep recursion would multiply.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// The functions that are on no cycle of the call graph. Code that is out of sight is taken to call
// every function that it can name or has the address of. Inlining must have been decided.
std::vector<cgraph_node *> find_non_recursive_functions();

// The attribute that marks each of them.
inline constexpr const char *non_recursive_attribute_name = "sidecheck not recursive";

inline bool may_be_recursive(tree function_decl) {
  return !lookup_attribute(non_recursive_attribute_name, DECL_ATTRIBUTES(function_decl));
}

inline constexpr const char *recursion_reason =
    "its function may be recursive, and the helper would make each frame larger";

} // namespace sidecheck
