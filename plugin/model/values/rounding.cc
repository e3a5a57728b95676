// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/rounding.h"

#include "model/cfg/operands.h"

namespace sidecheck {
namespace {

bool is_floating(tree value) {
  return value && FLOAT_TYPE_P(TREE_TYPE(value));
}

bool is_exact(const gimple *statement) {
  if (is_gimple_call(statement)) // One of the program's own functions has only one body.
    return !gimple_call_internal_p(statement) && !gimple_call_builtin_p(statement);
  tree_code code = gimple_assign_rhs_code(statement);
  return gimple_assign_single_p(statement) || code == ABS_EXPR || code == NEGATE_EXPR ||
         code == COND_EXPR;
}

bool has_excess_precision() {
  flt_eval_method method = targetm.c.excess_precision(EXCESS_PRECISION_TYPE_IMPLICIT);
  return method != FLT_EVAL_METHOD_PROMOTE_TO_FLOAT && method != FLT_EVAL_METHOD_PROMOTE_TO_FLOAT16;
}

bool may_fuse() {
  return flag_fp_contract_mode != FP_CONTRACT_OFF &&
         direct_internal_fn_supported_p(IFN_FMA, double_type_node, OPTIMIZE_FOR_BOTH);
}

bool is_ordering(tree_code code) {
  return TREE_CODE_CLASS(code) == tcc_comparison && code != EQ_EXPR && code != NE_EXPR &&
         code != UNEQ_EXPR && code != LTGT_EXPR;
}

} // namespace

Rounding rounding_of(const gimple *statement) {
  if (!is_floating(gimple_get_lhs(statement)) || is_a<const gphi *>(statement) ||
      is_exact(statement))
    return Rounding::unique;
  if (flag_associative_math || flag_reciprocal_math || flag_unsafe_math_optimizations)
    return Rounding::reassociated;
  return has_excess_precision() || may_fuse() ? Rounding::contracted : Rounding::unique;
}

bool tests_for_equality(const std::vector<gimple *> &statements) {
  std::set<std::pair<tree, tree>> compared;
  for (gimple *statement : statements) {
    std::vector<tree> operands = operands_of(statement);
    if (std::none_of(operands.begin(), operands.end(), is_floating))
      continue;
    auto *branch = dyn_cast<gcond *>(statement);
    tree_code code = branch                        ? gimple_cond_code(branch)
                     : is_gimple_assign(statement) ? gimple_assign_rhs_code(statement)
                                                   : ERROR_MARK;
    if (is_ordering(code)) {
      // `a <= b && a >= b` is an equality too.
      if (operands.size() == 2 && !compared.insert(std::minmax(operands[0], operands[1])).second)
        return true;
    } else if (!is_floating(result_of(statement)) ||
               (is_gimple_call(statement) && is_exact(statement))) {
      // The value is compared exactly, becomes an integer, or goes where it cannot be followed.
      return true;
    }
  }
  return false;
}

} // namespace sidecheck
