// SPDX-License-Identifier: GPL-3.0-or-later
// What the verifier knows of statements. It draws on GCC's own flags, and on no table of the
// model's.
#pragma once

#include "support/gcc.h"

namespace sidecheck::verify {

// The name in the C library of the built-in that CALL is to.
std::string library_name_of(const gimple *call);

// A call that GCC will turn into a sanitizer's test, and that has no result.
bool is_sanitizer_test(const gimple *statement);
// Arithmetic that reports an overflow, under a sanitizer or -ftrapv.
bool is_checked_arithmetic(const gimple *statement);

// Whether FUNCTION_DECL is one that Sidecheck has written.
bool is_generated(tree function_decl);

// A call that computes a value from its arguments and perhaps from memory, and does nothing else.
bool only_computes(const gcall *call);
// The arguments through which a memcpy, a sincos or the like writes; nothing for any other call.
std::optional<std::vector<tree>> destinations_of(const gcall *call);
// Whether Sidecheck has seen the body of CALL's callee, and left a summary on its declaration.
bool is_summarised(const gcall *call);

// Whether STATEMENT may have an effect that can be seen, or leave the function.
bool is_fence(gimple *statement);

} // namespace sidecheck::verify
