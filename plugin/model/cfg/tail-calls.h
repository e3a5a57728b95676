// SPDX-License-Identifier: GPL-3.0-or-later
// Recognises the calls that GCC may turn into jumps, which give up the caller's frame first.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Whether STATEMENT is a call after which the function does nothing but return its result.
bool is_tail_call(gimple *statement);

// All those of the current function.
std::vector<gcall *> find_tail_calls();

// Whether giving away the address of VARIABLE would turn them into plain calls. A local variable's
// life can be ended before them, but a parameter's cannot.
inline bool would_lose_tail_calls(tree variable) {
  return TREE_CODE(variable) == PARM_DECL && !find_tail_calls().empty();
}

} // namespace sidecheck
