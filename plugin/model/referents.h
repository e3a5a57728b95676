// SPDX-License-Identifier: GPL-3.0-or-later
// A reference parameter, or `this`, points to a whole object until something may have freed it.
#pragma once

#include "gcc.h"

namespace sidecheck {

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
