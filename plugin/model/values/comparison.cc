// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/comparison.h"

#include "model/cfg/blocks.h"

#include "asan.h"

namespace sidecheck {
namespace {

tree converted(tree type, tree value) {
  if (useless_type_conversion_p(type, TREE_TYPE(value)))
    return value;
  return TREE_CODE(value) == INTEGER_CST ? fold_convert(type, value)
                                         : build1(NOP_EXPR, type, value);
}

// The edge out of a two-way branch that leads straight to INCOMING.
edge branch_before(edge incoming) {
  return single_succ_p(incoming->src)  ? controlling_edge(incoming->src)
         : final_branch(incoming->src) ? incoming
                                       : nullptr;
}

} // namespace

bool Comparison::same_test(const Comparison &other) const {
  return code == other.code && outcome == other.outcome &&
         types_compatible_p(TREE_TYPE(left), TREE_TYPE(other.left)) &&
         operand_equal_p(left, other.left) && operand_equal_p(right, other.right);
}

Comparison Comparison::quiet() const {
  if (!HONOR_NANS(left))
    return *this;
  switch (code) {
  case LT_EXPR:
    return {UNGE_EXPR, left, right, !outcome};
  case LE_EXPR:
    return {UNGT_EXPR, left, right, !outcome};
  case GT_EXPR:
    return {UNLE_EXPR, left, right, !outcome};
  case GE_EXPR:
    return {UNLT_EXPR, left, right, !outcome};
  case LTGT_EXPR:
    return {UNEQ_EXPR, left, right, !outcome};
  default:
    return *this;
  }
}

std::string text_of(tree expression) {
  char *printed = print_generic_expr_to_str(expression);
  std::string text = printed;
  free(printed);
  return text;
}

Comparison comparison_on(edge branch) {
  gcond *test = final_branch(branch->src);
  return {gimple_cond_code(test), gimple_cond_lhs(test), gimple_cond_rhs(test),
          (branch->flags & EDGE_TRUE_VALUE) != 0};
}

std::vector<Comparison> passing_comparisons(const Check &check) {
  if (check.is_branch())
    return {comparison_on(check.success)};
  if (check.kind == Kind::bounds) {
    tree bound = gimple_call_arg(check.statement, 2);
    tree index = converted(TREE_TYPE(bound), gimple_call_arg(check.statement, 1));
    return {{ubsan_bound_is_inclusive ? LE_EXPR : LT_EXPR, index, bound, true}};
  }
  tree pointer = gimple_call_arg(check.statement, 0);
  std::vector<Comparison> all;
  if (sanitize_flags_p(SANITIZE_NULL))
    all.push_back({NE_EXPR, pointer, build_zero_cst(TREE_TYPE(pointer)), true});
  unsigned HOST_WIDE_INT alignment = tree_to_uhwi(gimple_call_arg(check.statement, 2));
  if (alignment > 1) {
    tree word = pointer_sized_int_node;
    tree low_bits =
        build2(BIT_AND_EXPR, word, converted(word, pointer), build_int_cstu(word, alignment - 1));
    all.push_back({EQ_EXPR, low_bits, build_zero_cst(word), true});
  }
  return all;
}

std::optional<Selection> as_selection(gphi *phi) {
  if (gimple_phi_num_args(phi) != 2 || is_loop_header(gimple_bb(phi)))
    return std::nullopt;
  edge first = branch_before(gimple_phi_arg_edge(phi, 0));
  edge second = branch_before(gimple_phi_arg_edge(phi, 1));
  if (!first || !second || first->src != second->src)
    return std::nullopt;
  return Selection{comparison_on(first), gimple_phi_arg_def(phi, 0), gimple_phi_arg_def(phi, 1)};
}

} // namespace sidecheck
