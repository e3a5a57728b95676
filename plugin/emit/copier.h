// SPDX-License-Identifier: GPL-3.0-or-later
// Fills a new function with chosen blocks and statements of the current one, its parent.
//
//   NewFunction slice("slice", result_type, {ptr_type_node}, count);  // cfun is now the slice.
//   BlockCopier copier(slice);
//   copier.bind(live_in, value_loaded_in(slice.entry()));
//   copier.enter(slice.entry(), parent_edge_into_the_blocks);
//   copier.redirect(parent_edge_out_of_the_blocks, slice.returning(value, count));
//   copier.copy(blocks, [&](gimple *statement) { return is_wanted(statement); });
//   tree decl = slice.finish();                                       // cfun is the parent again.
//
// The parent is only read.
#pragma once

#include "emit/outline.h"

namespace sidecheck {

// One copy of some of the parent's blocks. Say how it is connected, then call copy() once.
class BlockCopier {
public:
  using Filter = std::function<bool(gimple *)>;

  explicit BlockCopier(NewFunction &target) : target_(target) {}

  // Gives the value of an SSA name whose definition is not copied. Every such name that a copied
  // statement uses must be bound, unless it is undefined.
  void bind(tree name, tree value) { values_[name] = value; }
  // Says that the parent's VARIABLE lives where POINTER, an SSA name, points. A local variable that
  // is not bound gets a fresh one in its place.
  void bind_address(tree variable, tree pointer) { addresses_[variable] = pointer; }

  // FROM falls into the copy of ORIGINAL's destination, whose PHIs take their values from ORIGINAL.
  void enter(basic_block from, edge original) { entries_.push_back({from, original}); }
  // FROM falls into the copy of BLOCK, none of whose PHIs may be copied.
  void enter(basic_block from, basic_block block) { direct_entries_.push_back({from, block}); }
  // Overrides the value that PHI takes on the edges given to enter().
  void set_entry_value(gphi *phi, tree value) { entry_values_[phi] = value; }

  // The copy of ORIGINAL leads to TARGET, a block of the new function, or is dropped if that is
  // null. Other edges that leave the copied blocks are dropped, and so are exception edges. A
  // branch is copied, whatever the filter says, if more than one of its edges is left.
  void redirect(edge original, basic_block target) { redirections_[original] = target; }

  // Copies BLOCKS with those statements and PHIs that KEEPS accepts. Labels, debug statements and
  // virtual PHIs are never copied.
  void copy(const std::vector<basic_block> &blocks, const Filter &keeps);

  // Adds a copy of one assignment, whose operands have their values by now, to the block INTO.
  void copy_alone(gimple *assignment, basic_block into);

  // These serve after copy().
  basic_block copy_of(basic_block block) const { return blocks_.at(block); }
  gimple *copy_of(gimple *statement) const { return statements_.at(statement); }
  // For a redirected edge, the one that enters its target: the place for a PHI argument.
  edge copy_of(edge original) const { return edges_.at(original); }
  // An operand or expression of the parent's, in the new function's terms.
  tree translate(tree expression);

private:
  basic_block destination_of(edge original) const;
  void copy_edges(basic_block block);
  void copy_statement(gimple *statement, basic_block into);
  void copy_phi_arguments(gphi *phi);
  tree translate_name(tree name);
  tree translate_variable(tree variable);
  tree translate_constant_address(tree address);
  static tree translate_node(tree *node, int *walk_subtrees, void *self);

  NewFunction &target_;
  std::unordered_map<tree, tree> values_, addresses_, locals_;
  std::unordered_map<gphi *, tree> entry_values_;
  std::unordered_map<edge, basic_block> redirections_;
  std::vector<std::pair<basic_block, edge>> entries_;
  std::vector<std::pair<basic_block, basic_block>> direct_entries_;
  std::unordered_map<basic_block, basic_block> blocks_;
  std::unordered_map<gimple *, gimple *> statements_;
  std::unordered_map<edge, edge> edges_;
};

} // namespace sidecheck
