// SPDX-License-Identifier: GPL-3.0-or-later
// What changes AddressSanitizer's shadow, the map of the bytes that a program may touch.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Whether AddressSanitizer tests the current function's accesses.
bool gets_shadow_tests();

// Whether it does so against a shadow that a guard can read.
bool has_readable_shadow();

// The beginning or the end of a variable's scope.
struct ScopeMark {
  tree variable;
  bool ends;
};

std::optional<ScopeMark> as_scope_mark(gimple *statement);

// An asm with this text assembles to nothing. It keeps its one operand alive, and with that the
// checks in the calls and arithmetic from which it comes.
inline constexpr const char *retaining_text = "\t \t";

// That operand, if STATEMENT is such an asm.
tree retained_by(gimple *statement);

// Whether CALL is to a built-in function that libasan replaces by one with tests.
bool is_intercepted(gimple *call);

// Whether STATEMENT may end the process in a way that has LeakSanitizer look for leaks.
bool may_check_for_leaks(gimple *statement);

// Whether STATEMENT, which marks no scope, may poison memory, as freeing it does, or may wait for
// another thread that does.
bool may_change_shadow(gimple *statement);

} // namespace sidecheck
