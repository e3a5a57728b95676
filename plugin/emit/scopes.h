// SPDX-License-Identifier: GPL-3.0-or-later
// Takes AddressSanitizer's marks from variables that cannot be used after their scope.
//
//   .ASAN_MARK (UNPOISON, &t, 16);
//   t = *p;                                  .ASAN_CHECK (p, 16);  t = *p;
//   t.x = q->x;                      =>      t.x = q->x;  asm ("" : : q->x);
//   .ASAN_MARK (POISON, &t, 16);
//
// The marks take the variable's address, which keeps every iterator and small vector of inlined C++
// in memory, each access tested. Without them GCC puts it in registers, as with checks off. That
// would split or delete the accesses to other memory that fill it, so their tests are kept.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Returns whether the function has changed. Leaves virtual operands to be updated.
bool unmark_variables(function *fun, const std::unordered_set<tree> &confined);

} // namespace sidecheck
