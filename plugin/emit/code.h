// SPDX-License-Identifier: GPL-3.0-or-later
// Writes GIMPLE with branches, in the order in which it reads.
#pragma once

#include "model/values/words.h"
#include "support/gcc.h"

namespace sidecheck {

// Constants and wrapping arithmetic in 64 bits, whatever the width of an address.
inline tree u64(HOST_WIDE_INT value) {
  return build_int_cst(uint64_type_node, value);
}

inline tree modular(tree_code code, tree first, tree second) {
  return fold_build2(code, uint64_type_node, fold_convert(uint64_type_node, first),
                     fold_convert(uint64_type_node, second));
}

// A position at the end of a block that has no successor yet. Values may be GENERIC expressions,
// and may use register variables: update_ssa renames those. No target of a jump may have PHIs.
class Code {
public:
  explicit Code(basic_block block) : block_(block) {}

  // Writes between the ends of LINK. Jump to AFTERWARDS when done.
  static Code on_edge(edge link, basic_block &afterwards);
  static Code before(gimple *statement, basic_block &afterwards);
  static Code at_start(basic_block block, basic_block &afterwards);

  basic_block block() const { return block_; }
  // A block to jump to. Its count is the sum of those jumps.
  basic_block new_label() const;

  void add(gimple *statement);
  tree value(tree expression);
  // Reads memory, or a register variable.
  tree read(tree place);
  void write(tree place, tree expression);
  tree call(tree function_decl, const std::vector<tree> &arguments);
  // Keeps GCC from moving any access across.
  void barrier();

  void jump(basic_block target);
  void jump_if(tree_code code, tree left, tree right, basic_block target, int percent);
  // Adds BRANCH, and jumps if its condition yields OUTCOME.
  void jump_if(gcond *branch, bool outcome, basic_block target, profile_probability probability);
  // Goes on at LABEL, once the current block has jumped.
  void resume(basic_block label) { block_ = label; }

private:
  static Code in_place_of(edge link, basic_block &afterwards);

  basic_block block_;
};

} // namespace sidecheck
