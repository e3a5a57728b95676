// SPDX-License-Identifier: GPL-3.0-or-later
// The memory that statements touch, through their own operands or in their callees.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// One node of an access pattern. If it has neither a reference nor a pointer, it stands for
// whatever a callee can reach.
struct Access {
  gimple *statement;
  tree reference = NULL_TREE; // An operand of the statement.
  tree pointer = NULL_TREE;   // An argument, through which the callee touches one object.
  tree bytes = NULL_TREE;     // How far from that pointer, if that is known.
  unsigned argument = 0;      // The position of that argument.

  bool is_unlimited() const { return !reference && !pointer; }
};

// Constant memory and the standard streams are left out.
std::vector<Access> reads_of(gimple *statement);
// The end of a variable's life counts as a write.
std::vector<Access> writes_of(gimple *statement);

// The object that ACCESS touches: a variable or a constant, or else a pointer into it.
tree object_of(const Access &access);

// Where the address of ACCESS may come from: variables, and SSA names that lead no further.
// An unlimited access yields one null tree.
std::vector<tree> origins_of(const Access &access);

// The pointers from which DEFINITION makes its own, if it stays within their objects.
std::vector<tree> sources_of(gimple *definition);

// The position of the parameter whose value on entry is NAME.
std::optional<unsigned> parameter_index(tree name);

// Whether DECL lives in the frame of the current function.
bool is_local_variable(tree decl);

// Whether WRITE may reach anything but a fixed part of a variable.
bool is_scattered(const Access &write);

} // namespace sidecheck
