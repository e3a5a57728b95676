// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps new code from drawing warnings that the plain build does not get, which -Werror would turn
// into a failed compilation.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// GCC gives no warning while this lives. Merely laying out a new variable may draw -Wlarger-than.
class NoWarnings {
public:
  NoWarnings() : were_inhibited_(std::exchange(warnings_are_inhibited(), true)) {}
  NoWarnings(const NoWarnings &) = delete;
  NoWarnings &operator=(const NoWarnings &) = delete;
  ~NoWarnings() { warnings_are_inhibited() = were_inhibited_; }

private:
  bool were_inhibited_;
};

// The frame of the current function has grown, so it goes without the warnings about its size.
void silence_frame_warnings();

// In a fallback GCC may see that a check is bound to fail, and warn about what comes after.
void silence_fallback(class loop *fallback);

// Without their checks, a loop's stores may seem to overflow.
void silence_stores(class loop *nest);

// The late warnings of null pointers, unset variables and endless loops hang on which paths GCC can
// tell apart, anywhere in a function. FUN, once changed, goes without them.
void silence_path_warnings(function *fun);

// A slice or scan knows less of its operands than the original, which gets any warning that is due.
void silence_if_outlined();

// A pass. GCC's loop passes replace stores by vector stores, memset or memcpy, which keep only the
// location; this carries their silence over.
unsigned silence_rewritten_stores(function *fun);

} // namespace sidecheck
