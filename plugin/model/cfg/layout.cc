// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/cfg/layout.h"

namespace sidecheck {

Layout::Layout(function *fun) : indices_(last_basic_block_for_fn(fun)) {
  // A loop's members are its own blocks and the headers of its children.
  std::vector<std::vector<basic_block>> members(number_of_loops(fun));
  for (basic_block block : reverse_postorder_of(fun)) {
    members[block->loop_father->num].push_back(block);
    if (is_loop_header(block))
      members[loop_outer(block->loop_father)->num].push_back(block);
  }
  append(loops_for_fn(fun)->tree_root, members);
}

void Layout::append(const Loop *nest, const std::vector<std::vector<basic_block>> &members) {
  for (basic_block block : members[nest->num]) {
    if (block->loop_father != nest) {
      append(block->loop_father, members);
      continue;
    }
    indices_[block->index] = blocks_.size();
    blocks_.push_back(block);
    for (auto it = gsi_start_phis(block); !gsi_end_p(it); gsi_next(&it))
      gimple_set_uid(it.phi(), next_position_);
    for (auto it = gsi_start_nondebug_bb(block); !gsi_end_p(it); gsi_next_nondebug(&it))
      gimple_set_uid(gsi_stmt(it), ++next_position_);
    next_position_++;
  }
}

std::vector<basic_block> Layout::blocks_of(const Loop *nest) const {
  auto first = blocks_.begin() + static_cast<ptrdiff_t>(index_of(nest->header));
  return {first, first + nest->num_nodes};
}

} // namespace sidecheck
