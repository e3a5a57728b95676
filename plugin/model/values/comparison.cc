// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/comparison.h"

#include "model/cfg/blocks.h"

namespace sidecheck {
namespace {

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

tree converted(tree type, tree value) {
  if (useless_type_conversion_p(type, TREE_TYPE(value)))
    return value;
  if (TREE_CODE(value) != INTEGER_CST)
    return build1(NOP_EXPR, type, value);
  return wide_int_to_tree(type, wi::to_widest(value));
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
