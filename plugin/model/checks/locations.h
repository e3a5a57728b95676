// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the user's own line behind code that was inlined from a library.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// One level of an inlined call chain.
struct Frame {
  location_t location; // Without a BLOCK, and outside any macro.
  tree function_decl;
  bool is_users = false;
};

// The innermost frame of LOCATION, which belongs to a statement of FUN.
Frame innermost_frame(function *fun, location_t location);

// The innermost frame that is not in a library's header, if there is one. Ask during the pass: the
// BLOCKs that lead there may be collected afterwards.
Frame user_frame(function *fun, location_t location);

// As in " on line 7", for that frame in the current function. Empty if it has no line.
std::string on_line(location_t location);

// An absolute path without symbolic links; a name such as "<stdin>" stays as it is.
const std::string &canonical_path(const char *file);

} // namespace sidecheck
