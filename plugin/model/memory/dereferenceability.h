// SPDX-License-Identifier: GPL-3.0-or-later
// Tells which memory can be read earlier than the program does, or on another thread.
//
// A reference parameter, or `this`, points to a whole object until something may have freed it. So
// does a pointer that peeling has followed.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Whether a sanitizer would report a read that the program itself does not make, or not yet.
inline bool sanitizes_memory() {
  return (flag_sanitize & (SANITIZE_ADDRESS | SANITIZE_HWADDRESS | SANITIZE_THREAD)) != 0;
}

// The same for a read that a guard makes. AddressSanitizer has added its tests before there is one.
inline bool sanitizes_guards() {
  return (flag_sanitize & (SANITIZE_HWADDRESS | SANITIZE_THREAD)) != 0;
}

// Whether a use of DECL means something else in another frame or on another thread.
bool is_frame_or_thread_bound(tree decl);

// Whether running ACCESS shows that REFERENCE can be read: both go through one pointer to one
// structure, which is small or reaches at least as far for ACCESS.
bool vouches_for(gimple *access, tree reference);

using Loads = std::unordered_set<const gimple *>;

class Dereferenceability {
public:
  // PEELED are the loads that peeling has shown to be safe throughout their loop. The set may
  // change, and must outlive this object.
  Dereferenceability(function *fun, const Loads &peeled);

  // Whether LOAD cannot fault if it is made at the end of BLOCK.
  bool is_safe_at(gimple *load, basic_block block) const;

private:
  bool is_in_parameter(tree reference) const;

  function *fun_;
  const Loads &peeled_;
  std::vector<bool> may_be_freed_; // By block.
};

} // namespace sidecheck
