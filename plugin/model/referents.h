// SPDX-License-Identifier: GPL-3.0-or-later
// Tells which objects can be read without a fault.
//
// A reference parameter, or `this`, points to a whole object until something may have freed it.
#pragma once

#include "gcc.h"

namespace sidecheck {

// Whether a sanitizer would report a read that the program itself does not make, or not yet.
inline bool sanitizes_memory() {
  return (flag_sanitize & (SANITIZE_ADDRESS | SANITIZE_HWADDRESS | SANITIZE_THREAD)) != 0;
}

// Whether running ACCESS shows that REFERENCE can be read: both go through one pointer to one
// structure, which is small or reaches at least as far for ACCESS.
bool vouches_for(gimple *access, tree reference);

class Referents {
public:
  explicit Referents(function *fun);

  // Whether REFERENCE lies in such an object at the end of BLOCK.
  bool is_readable_at(tree reference, basic_block block) const;

private:
  function *fun_;
  std::vector<bool> may_be_freed_; // By block.
};

} // namespace sidecheck
