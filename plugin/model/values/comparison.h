// SPDX-License-Identifier: GPL-3.0-or-later
// The comparisons that branches and checks make, in GCC's terms.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Says that `left CODE right` yields OUTCOME. An operand is a GIMPLE value, or GENERIC
// arithmetic on them.
struct Comparison {
  tree_code code;
  tree left, right;
  bool outcome;

  Comparison negated() const { return {code, left, right, !outcome}; }
  // The code that yields true. Not for floating point, which may be unordered.
  tree_code true_code() const { return outcome ? code : invert_tree_comparison(code, false); }
  // The same, in a form that raises no floating-point exception for a quiet NaN.
  Comparison quiet() const;
  bool same_test(const Comparison &other) const;
};

// Comparisons that must be evaluated in order, and all hold.
using Tests = std::vector<Comparison>;

// As GCC's dumps show it.
std::string text_of(tree expression);

// What holds when control takes BRANCH, an edge out of a gcond.
Comparison comparison_on(edge branch);

// VALUE as an operand of type TYPE.
tree converted(tree type, tree value);

// A PHI at the end of `if (c) ... else ...` whose arms are one block long at most.
struct Selection {
  Comparison condition;
  tree if_holds, otherwise;
};

std::optional<Selection> as_selection(gphi *phi);

} // namespace sidecheck
