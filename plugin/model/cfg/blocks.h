// SPDX-License-Identifier: GPL-3.0-or-later
// Small questions about the control-flow graph.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// The block that defines VALUE; null for constants and parameters.
inline basic_block defining_block(tree value) {
  return TREE_CODE(value) == SSA_NAME ? gimple_bb(SSA_NAME_DEF_STMT(value)) : nullptr;
}

inline bool is_loop_header(basic_block block) {
  return block->loop_father->header == block && loop_outer(block->loop_father);
}

// Debug statements aside; null if there is none.
inline gimple *last_statement(basic_block block) {
  return gsi_stmt(gsi_last_nondebug_bb(block));
}

// Like GCC's empty_block_p, but blind to the markers of the option `count`.
inline bool does_nothing(basic_block block) {
  for (auto it = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(it); gsi_next_nondebug(&it))
    if (!gimple_nop_p(gsi_stmt(it)))
      return false;
  return gimple_seq_empty_p(phi_nodes(block));
}

inline gcond *final_branch(basic_block block) {
  return safe_dyn_cast<gcond *>(last_statement(block));
}

inline edge other_successor(edge one) {
  return EDGE_SUCC(one->src, EDGE_SUCC(one->src, 0) == one ? 1 : 0);
}

// The edge of a two-way branch that is the only way into BLOCK, if there is one.
inline edge controlling_edge(basic_block block) {
  return single_pred_p(block) && final_branch(single_pred(block)) ? single_pred_edge(block)
                                                                  : nullptr;
}

// Calls VISIT for BLOCK's PHIs and statements, but not for virtual PHIs, labels or debug binds.
template <typename Visit> void for_each_statement(basic_block block, Visit visit) {
  for (auto it = gsi_start_phis(block); !gsi_end_p(it); gsi_next(&it))
    if (!virtual_operand_p(gimple_phi_result(it.phi())))
      visit(static_cast<gimple *>(it.phi()));
  for (auto it = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(it); gsi_next_nondebug(&it))
    visit(gsi_stmt(it));
}

inline std::vector<basic_block> reverse_postorder_of(function *fun) {
  std::vector<int> indices(n_basic_blocks_for_fn(fun));
  indices.resize(pre_and_rev_post_order_compute_fn(fun, nullptr, indices.data(), false));
  std::vector<basic_block> blocks;
  blocks.reserve(indices.size());
  for (int index : indices)
    blocks.push_back(BASIC_BLOCK_FOR_FN(fun, index));
  return blocks;
}

// For a range-based loop over a block's statements. Debug statements are among them, PHIs are not.
class BlockStatements {
public:
  explicit BlockStatements(basic_block block) : position_(gsi_start_bb(block)) {}

  BlockStatements begin() const { return *this; }
  std::nullptr_t end() const { return nullptr; }
  bool operator!=(std::nullptr_t) const { return !gsi_end_p(position_); }
  void operator++() { gsi_next(&position_); }
  gimple *operator*() const { return gsi_stmt(position_); }

private:
  gimple_stmt_iterator position_;
};

inline BlockStatements statements_in(basic_block block) {
  return BlockStatements(block);
}

// The same for all the blocks that can be reached, in reverse postorder.
inline std::vector<gimple *> statements_in(function *fun) {
  std::vector<gimple *> statements;
  for (basic_block block : reverse_postorder_of(fun))
    for (gimple *statement : statements_in(block))
      statements.push_back(statement);
  return statements;
}

// Those of inner loops included, the header first.
inline std::vector<basic_block> blocks_in(const Loop *nest) {
  std::unique_ptr<basic_block, decltype(&free)> body(get_loop_body(nest), free);
  return {body.get(), body.get() + nest->num_nodes};
}

} // namespace sidecheck
