// SPDX-License-Identifier: GPL-3.0-or-later
// A record of the current function as it was before a change.
#pragma once

#include "support/gcc.h"

namespace sidecheck::verify {

// What a statement computes, and from what, in a form that is equal for a copy of it.
using Fingerprint = std::vector<uintptr_t>;
Fingerprint fingerprint_of(const gimple *statement);

// Tells the successors of a statement apart: true, false, exceptional or plain.
int label_of(edge way);

class Baseline {
public:
  // A null statement stands for the function's end, or for an empty and endless loop.
  struct Successor {
    int label;
    const gimple *statement;
  };
  struct Entry {
    basic_block block;
    tree result;
    Fingerprint fingerprint;
    std::vector<Successor> successors;
  };

  // Records nothing without -fchecking.
  Baseline();

  // In the order of the blocks.
  const std::vector<const gimple *> &statements() const { return statements_; }
  bool has(const gimple *statement) const { return entries_.count(statement) != 0; }
  const Entry &operator[](const gimple *statement) const { return entries_.at(statement); }
  bool has_variable(tree decl) const { return variables_.count(decl) != 0; }

private:
  std::vector<const gimple *> statements_;
  std::unordered_map<const gimple *, Entry> entries_;
  std::unordered_set<tree> variables_;
};

} // namespace sidecheck::verify
