// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/must-fail.h"

#include "model/cfg/blocks.h"
#include "support/containers.h"

namespace sidecheck::behind {
namespace {

// The variable of which REFERENCE is all. An iterator and the pointer in it are the same.
tree whole_variable(tree reference) {
  poly_int64 offset;
  tree base = get_addr_base_and_unit_offset(reference, &offset);
  HOST_WIDE_INT bytes = int_size_in_bytes(TREE_TYPE(reference));
  return is_local_variable(base) && known_eq(offset, 0) && bytes > 0 &&
                 bytes == int_size_in_bytes(TREE_TYPE(base)) &&
                 !contains_bitfld_component_ref_p(reference)
             ? base
             : NULL_TREE;
}

// Runs one path, with constants and SSA names for values.
class PathEvaluator {
public:
  PathEvaluator(const FunctionInfo &info, const Predicate &predicate)
      : info_(info), predicate_(predicate) {}

  void assume(tree name, tree value) { values_[name] = value; }
  // Takes in the conditions under which WAY is taken.
  void assume_taken(edge way);

  bool fails_from(gimple_stmt_iterator it);
  bool fails_from(edge way);

private:
  tree value_of(tree operand) const {
    auto found = values_.find(operand);
    return found == values_.end() ? operand : found->second;
  }
  std::optional<bool> decide(tree_code code, tree left, tree right) const;
  tree evaluate(gassign *assignment) const;
  void execute(gimple *statement);
  edge way_on(basic_block block) const;

  const FunctionInfo &info_;
  const Predicate &predicate_;
  std::unordered_map<tree, tree> values_, contents_;
  std::vector<edge> taken_;
};

void PathEvaluator::assume_taken(edge way) {
  constexpr int farthest = 16;
  if (final_branch(way->src))
    taken_.push_back(way);
  basic_block block = way->src;
  for (int distance = 0; block && distance < farthest; distance++) {
    if (edge only = controlling_edge(block))
      taken_.push_back(only);
    block = get_immediate_dominator(CDI_DOMINATORS, block);
  }
}

std::optional<bool> PathEvaluator::decide(tree_code code, tree left, tree right) const {
  if (!is_whole(TREE_TYPE(left)))
    return std::nullopt;
  left = value_of(left), right = value_of(right);
  if (tree outcome = fold_binary(code, boolean_type_node, left, right);
      outcome && TREE_CODE(outcome) == INTEGER_CST)
    return !integer_zerop(outcome);
  for (edge way : taken_) {
    gcond *branch = final_branch(way->src);
    tree_code holds = gimple_cond_code(branch);
    tree first = gimple_cond_lhs(branch), second = gimple_cond_rhs(branch);
    if (first == right) {
      std::swap(first, second);
      holds = swap_tree_comparison(holds);
    }
    if (first != left || !operand_equal_p(second, right))
      continue;
    if (way->flags & EDGE_FALSE_VALUE)
      holds = invert_tree_comparison(holds, false);
    for (bool outcome : {false, true})
      if (tree both = combine_comparisons(UNKNOWN_LOCATION, TRUTH_AND_EXPR, holds,
                                          outcome ? invert_tree_comparison(code, false) : code,
                                          boolean_type_node, left, right);
          both && integer_zerop(both))
        return outcome;
  }
  return std::nullopt;
}

// Returns null if the value is not known.
tree PathEvaluator::evaluate(gassign *assignment) const {
  tree_code code = gimple_assign_rhs_code(assignment);
  tree type = TREE_TYPE(gimple_assign_lhs(assignment)), first = gimple_assign_rhs1(assignment);
  if (gimple_assign_load_p(assignment)) {
    auto found = contents_.find(whole_variable(first));
    return found == contents_.end() ? NULL_TREE : found->second;
  }
  if (!is_gimple_val(first) || !is_whole(TREE_TYPE(first)) || !is_whole(type))
    return NULL_TREE;
  tree second = gimple_assign_rhs2(assignment), result = NULL_TREE;
  if (gimple_assign_single_p(assignment))
    return value_of(first);
  if (TREE_CODE_CLASS(code) == tcc_comparison) {
    std::optional<bool> outcome = decide(code, first, second);
    return outcome ? constant_boolean_node(*outcome, type) : NULL_TREE;
  }
  if (gimple_assign_rhs_class(assignment) == GIMPLE_UNARY_RHS)
    result = fold_unary(code, type, value_of(first));
  else if (gimple_assign_rhs_class(assignment) == GIMPLE_BINARY_RHS)
    result = fold_binary(code, type, value_of(first), value_of(second));
  return result && TREE_CODE(result) == INTEGER_CST ? result : NULL_TREE;
}

void PathEvaluator::execute(gimple *statement) {
  auto *assignment = dyn_cast<gassign *>(statement);
  tree value = assignment ? evaluate(assignment) : NULL_TREE;
  if (tree name = result_of(statement);
      name && value && useless_type_conversion_p(TREE_TYPE(name), TREE_TYPE(value)))
    values_[name] = value;
  if (!may_write(statement) || gimple_clobber_p(statement))
    return;
  tree variable = assignment ? whole_variable(gimple_assign_lhs(assignment)) : NULL_TREE;
  if (!variable)
    contents_.clear();
  else if (value)
    contents_[variable] = value;
  else
    contents_.erase(variable);
}

// The edge by which the path leaves BLOCK, or null if that is not known.
edge PathEvaluator::way_on(basic_block block) const {
  gcond *branch = final_branch(block);
  if (!branch)
    return find_fallthru_edge(block->succs);
  edge if_true, if_false;
  extract_true_false_edges_from_block(block, &if_true, &if_false);
  if (std::optional<bool> outcome =
          decide(gimple_cond_code(branch), gimple_cond_lhs(branch), gimple_cond_rhs(branch)))
    return *outcome ? if_true : if_false;
  // Another check fails, or is passed.
  return info_.is_failure(if_true) ? if_false : info_.is_failure(if_false) ? if_true : nullptr;
}

bool PathEvaluator::fails_from(gimple_stmt_iterator it) {
  basic_block block = gsi_bb(it);
  for (; !gsi_end_p(it); gsi_next_nondebug(&it)) {
    if (is_gimple_call(gsi_stmt(it)) && !gimple_call_internal_p(gsi_stmt(it)) &&
        result_of(gsi_stmt(it)))
      return false;
    execute(gsi_stmt(it));
  }
  edge way = way_on(block);
  return way && fails_from(way);
}

bool PathEvaluator::fails_from(edge way) {
  if (info_.is_failure(way))
    return true;
  const Region &region = predicate_.region;
  if (!has(region.blocks, way->dest) || region.repeats(way->dest) ||
      !info_.spend(region.blocks.size() / 16 + 1))
    return false;
  for (auto it = gsi_start_phis(way->dest); !gsi_end_p(it); gsi_next(&it))
    values_[gimple_phi_result(it.phi())] = value_of(PHI_ARG_DEF_FROM_EDGE(it.phi(), way));
  return fails_from(gsi_start_nondebug_after_labels_bb(way->dest));
}

} // namespace

bool must_fail(const FunctionInfo &info, const Predicate &predicate, edge way) {
  PathEvaluator path(info, predicate);
  path.assume_taken(way);
  return path.fails_from(way);
}

bool must_fail(const FunctionInfo &info, const Predicate &predicate, gcall *call, tree result) {
  PathEvaluator path(info, predicate);
  path.assume(gimple_call_lhs(call), result);
  gimple_stmt_iterator rest = gsi_for_stmt(call);
  gsi_next_nondebug(&rest);
  return path.fails_from(rest);
}

} // namespace sidecheck::behind
