// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a new function while the current one, its parent, is being compiled.
// The parent must have no SSA update pending.
#pragma once

#include "emit/warnings.h"

namespace sidecheck {

// Whether DECL was made by NewFunction. No pass of Sidecheck's may place its checks.
bool is_outlined(tree decl);

// To be called once in the passes of each such function.
void let_go_of_obstack();

// A static function in SSA form, with its parent's options. It is `cfun` until finish().
class NewFunction {
public:
  // Who may call it, which decides its name, and whether the linker may drop it with its parent.
  enum class Users { parent, all };

  // COUNT is how often it is entered, on the scale of the parent's block counts.
  NewFunction(const char *suffix, tree result_type, const std::vector<tree> &parameter_types,
              profile_count count, Users users = Users::parent);
  NewFunction(const NewFunction &) = delete;
  NewFunction &operator=(const NewFunction &) = delete;

  tree decl() const { return decl_; }
  function *parent() const { return parent_; }
  tree parameter(size_t index) const { return parameters_[index]; }

  // The first block: empty at first, and without a successor.
  basic_block entry() const { return entry_; }
  // An empty block without edges.
  basic_block new_block(profile_count count);
  // A block that returns VALUE, which is null in a void function.
  basic_block returning(tree value, profile_count count);

  // Deletes unreachable blocks, finds the loops, builds virtual operands and hands the function to
  // GCC. Returns its declaration.
  tree finish();

private:
  NoWarnings quiet_;
  function *parent_;
  tree decl_;
  Users users_;
  std::vector<tree> parameters_;
  basic_block entry_;
};

} // namespace sidecheck
