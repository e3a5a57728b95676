// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/blocks.h"

namespace sidecheck {

basic_block new_block_after(basic_block neighbour, profile_count count) {
  basic_block block = create_empty_bb(neighbour);
  block->count = count;
  add_bb_to_loop(block, neighbour->loop_father);
  return block;
}

void append(basic_block block, gimple *statement) {
  gimple_stmt_iterator end = gsi_last_bb(block);
  gsi_insert_after(&end, statement, GSI_NEW_STMT);
}

tree asm_operand(std::string_view constraint, tree value) {
  tree text = build_string(constraint.size() + 1, constraint.data());
  return build_tree_list(build_tree_list(NULL_TREE, text), value);
}

edge fall_into(basic_block from, basic_block to) {
  return make_single_succ_edge(from, to, EDGE_FALLTHRU);
}

edge split_before(gimple *statement) {
  gimple_stmt_iterator previous = gsi_for_stmt(statement);
  gsi_prev(&previous);
  return gsi_end_p(previous) ? split_block_after_labels(gimple_bb(statement))
                             : split_block(gimple_bb(statement), gsi_stmt(previous));
}

std::pair<basic_block, basic_block> open_edge(edge way) {
  free_dominance_info(CDI_DOMINATORS);
  basic_block start = split_edge(way);
  basic_block onward = split_edge(single_succ_edge(start));
  remove_edge(single_succ_edge(start));
  return {start, onward};
}

} // namespace sidecheck
