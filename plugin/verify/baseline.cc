// SPDX-License-Identifier: GPL-3.0-or-later
#include "verify/baseline.h"

#include "verify/walk.h"

namespace sidecheck::verify {
namespace {

// A copy shares names, declarations and constants with its original, but has expressions of its
// own.
tree add_node(tree *node, int * /*descend*/, void *fingerprint) {
  bool is_unshared = EXPR_P(*node) || TREE_CODE(*node) == CONSTRUCTOR;
  static_cast<Fingerprint *>(fingerprint)
      ->push_back(is_unshared ? static_cast<uintptr_t>(TREE_CODE(*node))
                              : reinterpret_cast<uintptr_t>(*node));
  return NULL_TREE;
}

const gimple *first_statement_from(basic_block start) {
  const gimple *first = nullptr;
  flood(start, [&](basic_block block) -> std::vector<edge> {
    if (block == EXIT_BLOCK_PTR_FOR_FN(cfun))
      return {};
    first = gsi_stmt(gsi_start_nondebug_after_labels_bb(block));
    return first ? std::vector<edge>() : live_successors(block);
  });
  return first;
}

} // namespace

Fingerprint fingerprint_of(const gimple *statement) {
  Fingerprint fingerprint = {gimple_code(statement)};
  unsigned first = 0, end = gimple_num_ops(statement);
  if (is_gimple_assign(statement) || is_a<const gcond *>(statement))
    fingerprint.push_back(gimple_expr_code(statement));
  else if (!is_gimple_call(statement))
    end = is_a<const gswitch *>(statement) ? 1 : 0; // Its labels follow the edges.
  else if (gimple_call_internal_p(statement))
    fingerprint.push_back(gimple_call_internal_fn(statement));
  if (tree result = gimple_get_lhs(statement); result && TREE_CODE(result) == SSA_NAME)
    first = 1;
  for (unsigned i = first; i < end; i++) {
    tree operand = gimple_op(statement, i);
    walk_tree(&operand, add_node, &fingerprint, nullptr);
  }
  return fingerprint;
}

int label_of(edge way) {
  return way->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE | EDGE_EH);
}

Baseline::Baseline() {
  if (!flag_checking)
    return;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun) {
    Entry *previous = nullptr;
    for (const gimple *statement : statements_of(block)) {
      if (previous)
        previous->successors.push_back({0, statement});
      statements_.push_back(statement);
      previous = &entries_[statement];
      *previous = {block, gimple_get_lhs(statement), fingerprint_of(statement), {}};
    }
    if (previous)
      for (edge way : block->succs)
        previous->successors.push_back({label_of(way), first_statement_from(way->dest)});
  }
  for (tree variable : cfun->local_decls)
    variables_.insert(variable);
}

} // namespace sidecheck::verify
