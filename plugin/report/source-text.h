// SPDX-License-Identifier: GPL-3.0-or-later
// Puts what GIMPLE computes back into the user's terms: `n <= v.size()`, never an SSA name.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// The condition under which BRANCH yields OUTCOME. Conversions are left out, and "..." stands for
// what has no name or is too long. If WORDS has an entry for BRANCH, or for a statement that it
// depends on, that is the result.
std::string source_text(const gcond *branch, bool outcome,
                        const std::unordered_map<const gimple *, const char *> &words);

} // namespace sidecheck
