// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/program-point.h"

#include "model/values/words.h"
#include "support/containers.h"

namespace sidecheck::behind {

bool is_induction(class loop *loop, tree name, affine_iv &induction) {
  tree type = TREE_TYPE(name);
  return is_whole(type) && TYPE_PRECISION(type) <= TYPE_PRECISION(sizetype) &&
         TREE_CODE(type) != BOOLEAN_TYPE && simple_iv(loop, loop, name, &induction, false);
}

ProgramPoint::ProgramPoint(const FunctionInfo &info, const Predicate &predicate) : info_(&info) {
  StatementSet unknown(predicate.body.begin(), predicate.body.end());
  for (gimple *statement : predicate.prefix)
    unknown.erase(statement);
  basic_block head = predicate.region.head;
  knows_ = [unknown, head, prefix = predicate.prefix](gimple *definition) {
    return unknown.count(definition) == 0 &&
           (dominated_by_p(CDI_DOMINATORS, head, gimple_bb(definition)) || has(prefix, definition));
  };
}

ProgramPoint::ProgramPoint(const FunctionInfo &info, class loop *loop)
    : info_(&info), knows_([loop](gimple *definition) {
        return !flow_bb_inside_loop_p(loop, gimple_bb(definition));
      }) {}

ProgramPoint::ProgramPoint(const FunctionInfo &info)
    : info_(&info), knows_([](gimple *) { return true; }) {}

ProgramPoint ProgramPoint::on_entry() {
  ProgramPoint point;
  point.knows_ = [](gimple *) { return false; };
  return point;
}

std::optional<HOST_WIDE_INT> ProgramPoint::small_constant(tree value) {
  if (TREE_CODE(value) != INTEGER_CST || TYPE_PRECISION(TREE_TYPE(value)) > HOST_BITS_PER_WIDE_INT)
    return std::nullopt;
  HOST_WIDE_INT number = int_cst_value(value);
  return number >= -longest_step && number <= longest_step ? std::optional(number) : std::nullopt;
}

// The right-hand side that defines NAME, if it is arithmetic on integers that cannot fault.
tree ProgramPoint::arithmetic_of(tree name) {
  gimple *definition = SSA_NAME_DEF_STMT(name);
  if (!is_gimple_assign(definition) || gimple_vuse(definition) || !is_whole(TREE_TYPE(name)) ||
      !is_whole(TREE_TYPE(gimple_assign_rhs1(definition))) || gimple_could_trap_p(definition))
    return NULL_TREE;
  tree first = gimple_assign_rhs1(definition);
  switch (gimple_assign_rhs_class(definition)) {
  case GIMPLE_SINGLE_RHS:
    return first;
  case GIMPLE_UNARY_RHS:
    return build1(gimple_assign_rhs_code(definition), TREE_TYPE(name), first);
  case GIMPLE_BINARY_RHS:
    return build2(gimple_assign_rhs_code(definition), TREE_TYPE(name), first,
                  gimple_assign_rhs2(definition));
  default:
    return NULL_TREE;
  }
}

tree ProgramPoint::express(tree expression) const {
  return express(expression, deepest);
}

tree ProgramPoint::express(tree expression, int depth) const {
  if (TREE_CODE(expression) == SSA_NAME) {
    if (SSA_NAME_IS_DEFAULT_DEF(expression) || knows_(SSA_NAME_DEF_STMT(expression)))
      return expression;
    tree arithmetic = depth > 0 ? arithmetic_of(expression) : NULL_TREE;
    return arithmetic ? express(arithmetic, depth - 1) : NULL_TREE;
  }
  if (is_gimple_min_invariant(expression))
    return expression;
  if (TREE_CODE(expression) == ADDR_EXPR) {
    std::optional<Linear> fixed = address(TREE_OPERAND(expression, 0), nullptr, depth);
    return fixed ? fold_convert(TREE_TYPE(expression), fixed->start) : NULL_TREE;
  }
  if (!EXPR_P(expression) || REFERENCE_CLASS_P(expression) || tree_could_trap_p(expression))
    return NULL_TREE;
  tree copy = copy_node(expression);
  for (int i = 0; i < TREE_OPERAND_LENGTH(copy); i++) {
    TREE_OPERAND(copy, i) = express(TREE_OPERAND(copy, i), depth);
    if (!TREE_OPERAND(copy, i))
      return NULL_TREE;
  }
  return copy;
}

tree ProgramPoint::latch_runs_by(class loop *loop, edge exit) const {
  tree_niter_desc count;
  if (number_of_iterations_exit(loop, exit, &count, false)) {
    tree runs = express(count.niter), none = express(count.may_be_zero);
    return runs && none && TYPE_PRECISION(TREE_TYPE(runs)) <= TYPE_PRECISION(sizetype)
               ? fold_build3(COND_EXPR, sizetype, none, size_zero_node, word(runs))
               : NULL_TREE;
  }
  // GCC gives up on `i < v.size()`, whose bound is loaded in the loop.
  gcond *test = final_branch(exit->src);
  if (!test || !is_whole(TREE_TYPE(gimple_cond_lhs(test))))
    return NULL_TREE;
  tree_code stays = gimple_cond_code(test);
  tree counter = gimple_cond_lhs(test), bound = gimple_cond_rhs(test);
  if (exit->flags & EDGE_TRUE_VALUE)
    stays = invert_tree_comparison(stays, false);
  if (express(counter)) {
    std::swap(counter, bound);
    stays = swap_tree_comparison(stays);
  }
  affine_iv induction;
  if (!(bound = express(bound)) || !simple_iv(loop, loop, counter, &induction, false))
    return NULL_TREE;
  tree first = express(induction.base);
  HOST_WIDE_INT step = small_constant(induction.step).value_or(0);
  if (!first || step <= 0 || TYPE_PRECISION(TREE_TYPE(bound)) > TYPE_PRECISION(sizetype))
    return NULL_TREE;
  tree distance = word_operation(MINUS_EXPR, bound, first);
  if (stays == NE_EXPR && POINTER_TYPE_P(TREE_TYPE(bound))) {
    // A pointer that steps over its bound goes on until another exit is taken.
    tree rest = word_operation(TRUNC_MOD_EXPR, distance, size_int(step));
    return fold_build3(
        COND_EXPR, sizetype, fold_build2(EQ_EXPR, boolean_type_node, rest, size_zero_node),
        word_operation(TRUNC_DIV_EXPR, distance, size_int(step)), size_int(max_trips));
  }
  if (stays != LT_EXPR || step != 1)
    return NULL_TREE;
  tree is_entered =
      fold_build2(LT_EXPR, boolean_type_node, fold_convert(TREE_TYPE(bound), first), bound);
  return fold_build3(COND_EXPR, sizetype, is_entered, distance, size_zero_node);
}

tree ProgramPoint::latch_runs(class loop *loop, edge *exit) const {
  for (edge candidate : get_loop_exit_edges(loop)) {
    // A check may move, and its exit with it.
    if ((candidate->flags & EDGE_COMPLEX) || candidate->src->loop_father != loop ||
        !dominated_by_p(CDI_DOMINATORS, loop->latch, candidate->src) ||
        (info_ && info_->is_failure(candidate)))
      continue;
    if (tree runs = latch_runs_by(loop, candidate)) {
      if (exit)
        *exit = candidate;
      return word_operation(MIN_EXPR, runs, size_int(max_trips));
    }
  }
  return NULL_TREE;
}

} // namespace sidecheck::behind
