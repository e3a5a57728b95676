// SPDX-License-Identifier: GPL-3.0-or-later
// Puts a function's statements in one order, in which control flows forward but for back edges,
// and each loop is contiguous.
#pragma once

#include "gcc.h"

namespace sidecheck {

class Layout {
public:
  // Valid until the function changes. Keeps positions in the statements' UIDs.
  explicit Layout(function *fun);

  // The blocks of NEST in order, its header first.
  std::vector<basic_block> blocks_of(const Loop *nest) const;

  size_t index_of(basic_block block) const { return indices_[block->index]; }
  static unsigned position(const gimple *statement) { return gimple_uid(statement); }

private:
  void append(const Loop *nest, const std::vector<std::vector<basic_block>> &members);

  std::vector<basic_block> blocks_;
  std::vector<size_t> indices_; // Into blocks_, by block number.
  unsigned next_position_ = 1;
};

// The block that defines VALUE; null for constants and parameters.
inline basic_block defining_block(tree value) {
  return TREE_CODE(value) == SSA_NAME ? gimple_bb(SSA_NAME_DEF_STMT(value)) : nullptr;
}

inline bool is_loop_header(basic_block block) {
  return block->loop_father->header == block && loop_outer(block->loop_father);
}

inline gcond *final_branch(basic_block block) {
  return safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_nondebug_bb(block)));
}

inline edge other_successor(edge one) {
  return EDGE_SUCC(one->src, EDGE_SUCC(one->src, 0) == one ? 1 : 0);
}

// The edge of a two-way branch that is the only way into BLOCK, if there is one.
inline edge controlling_edge(basic_block block) {
  return single_pred_p(block) && final_branch(single_pred(block)) ? single_pred_edge(block)
                                                                  : nullptr;
}

} // namespace sidecheck
