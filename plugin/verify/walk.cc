// SPDX-License-Identifier: GPL-3.0-or-later
#include "verify/walk.h"

namespace sidecheck::verify {

void broken(int number, const char *how, const gimple *statement) {
  if (statement) {
    auto *shown = const_cast<gimple *>(statement);
    if (gimple_has_location(shown))
      input_location = gimple_location(shown);
    print_gimple_stmt(stderr, shown, 0, TDF_SLIM);
  }
  if (dump_file)
    dump_function_to_file(current_function_decl, dump_file, dump_flags);
  internal_error("Sidecheck has broken invariant %d: %s", number, how);
}

std::vector<gimple *> statements_of(basic_block block) {
  std::vector<gimple *> statements;
  if (block->index >= NUM_FIXED_BLOCKS)
    for (auto it = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(it);
         gsi_next_nondebug(&it))
      statements.push_back(gsi_stmt(it));
  return statements;
}

std::vector<gimple *> all_statements() {
  std::vector<gimple *> all;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple *statement : statements_of(block))
      all.push_back(statement);
  return all;
}

std::vector<edge> live_successors(basic_block block) {
  if (edge taken = block->index >= NUM_FIXED_BLOCKS ? find_taken_edge(block, NULL_TREE) : nullptr)
    return {taken};
  std::vector<edge> all;
  for (edge onward : block->succs)
    all.push_back(onward);
  return all;
}

void flood(basic_block first, const std::function<std::vector<edge>(basic_block)> &visit) {
  std::vector<basic_block> pending = {first};
  std::unordered_set<basic_block> seen = {first};
  while (!pending.empty()) {
    basic_block block = pending.back();
    pending.pop_back();
    for (edge onward : visit(block))
      if (seen.insert(onward->dest).second)
        pending.push_back(onward->dest);
  }
}

edge edge_if_equal(basic_block block, const std::function<bool(tree)> &is_wanted) {
  if (EDGE_COUNT(block->succs) != 2)
    return nullptr;
  auto *branch = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_nondebug_bb(block)));
  if (!branch || (gimple_cond_code(branch) != EQ_EXPR && gimple_cond_code(branch) != NE_EXPR) ||
      (!is_wanted(gimple_cond_lhs(branch)) && !is_wanted(gimple_cond_rhs(branch))))
    return nullptr;
  edge if_true, if_false;
  extract_true_false_edges_from_block(block, &if_true, &if_false);
  return gimple_cond_code(branch) == EQ_EXPR ? if_true : if_false;
}

std::string_view callee_of(const gimple *statement) {
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
  if (!callee || !DECL_ASSEMBLER_NAME_SET_P(callee))
    return {};
  return IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(callee));
}

bool is_result_of(tree value, std::string_view name) {
  return TREE_CODE(value) == SSA_NAME && callee_of(SSA_NAME_DEF_STMT(value)) == name;
}

} // namespace sidecheck::verify
