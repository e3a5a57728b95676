// SPDX-License-Identifier: GPL-3.0-or-later
// Builds GENERIC arithmetic in sizetype, on operands of any integer or pointer type.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

inline tree word(tree value) {
  return fold_convert(sizetype, value);
}

inline tree word_operation(tree_code code, tree left, tree right) {
  return fold_build2(code, sizetype, word(left), word(right));
}

inline tree offset_by(tree pointer, tree bytes) {
  return fold_build_pointer_plus(pointer, word(bytes));
}

} // namespace sidecheck
