// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/arithmetic.h"

#include "model/values/values.h"

namespace sidecheck {
namespace {

std::optional<Arithmetic> arithmetic_of_call(const gimple *call, tree_code code, tree type) {
  tree first = gimple_call_arg(call, 0), second = gimple_call_arg(call, 1);
  if (!is_modelled(type) || !is_modelled(TREE_TYPE(first)) || !is_modelled(TREE_TYPE(second)))
    return std::nullopt;
  return Arithmetic{code, first, second, type};
}

// The type in which OPERATION cannot overflow.
tree widened_type(const Arithmetic &operation) {
  tree first = TREE_TYPE(operation.first);
  tree second = operation.second ? TREE_TYPE(operation.second) : first;
  bool is_natural = operation.code == MULT_EXPR && TYPE_UNSIGNED(first) && TYPE_UNSIGNED(second);
  unsigned widest =
      std::max({TYPE_PRECISION(first), TYPE_PRECISION(second), TYPE_PRECISION(operation.type)});
  if (widest > 32 && !targetm.scalar_mode_supported_p(TImode))
    return NULL_TREE;
  return build_nonstandard_integer_type(widest > 32 ? 128 : 64, is_natural);
}

// The operation of the built-in from whose result STATEMENT takes PART: REALPART_EXPR for the
// wrapped value, or IMAGPART_EXPR for the flag that tells of an overflow.
std::optional<Arithmetic> flagged_arithmetic(const gimple *statement, tree_code part) {
  if (!is_gimple_assign(statement) || gimple_assign_rhs_code(statement) != part)
    return std::nullopt;
  tree pair = TREE_OPERAND(gimple_assign_rhs1(statement), 0);
  if (TREE_CODE(pair) == SSA_NAME)
    for (auto [function, code] :
         {std::pair(IFN_ADD_OVERFLOW, PLUS_EXPR), std::pair(IFN_SUB_OVERFLOW, MINUS_EXPR),
          std::pair(IFN_MUL_OVERFLOW, MULT_EXPR)})
      if (gimple_call_internal_p(SSA_NAME_DEF_STMT(pair), function))
        return arithmetic_of_call(SSA_NAME_DEF_STMT(pair), code, TREE_TYPE(TREE_TYPE(pair)));
  return std::nullopt;
}

} // namespace

bool reports_overflow(const gimple *statement) {
  return gimple_call_internal_p(statement, IFN_UBSAN_CHECK_ADD) ||
         gimple_call_internal_p(statement, IFN_UBSAN_CHECK_SUB) ||
         gimple_call_internal_p(statement, IFN_UBSAN_CHECK_MUL);
}

bool traps_on_overflow(const gimple *statement) {
  if (!flag_trapv || !is_gimple_assign(statement))
    return false;
  tree type = TREE_TYPE(gimple_assign_lhs(statement));
  tree_code code = gimple_assign_rhs_code(statement);
  return ANY_INTEGRAL_TYPE_P(type) && TYPE_OVERFLOW_TRAPS(type) &&
         (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR || code == NEGATE_EXPR ||
          code == ABS_EXPR);
}

std::optional<Arithmetic> checked_arithmetic(const gimple *statement) {
  tree result = gimple_get_lhs(statement);
  if (!result || TREE_CODE(result) != SSA_NAME || !is_modelled(TREE_TYPE(result)))
    return std::nullopt;
  tree type = TREE_TYPE(result);
  // libgcc has no routine for a type narrower than int, which therefore wraps.
  if (traps_on_overflow(statement) && TYPE_PRECISION(type) >= TYPE_PRECISION(integer_type_node)) {
    tree_code code = gimple_assign_rhs_code(statement);
    tree first = gimple_assign_rhs1(statement);
    return code == NEGATE_EXPR ? Arithmetic{MINUS_EXPR, build_zero_cst(type), first, type}
                               : Arithmetic{code, first, gimple_assign_rhs2(statement), type};
  }
  for (auto [function, code] :
       {std::pair(IFN_UBSAN_CHECK_ADD, PLUS_EXPR), std::pair(IFN_UBSAN_CHECK_SUB, MINUS_EXPR),
        std::pair(IFN_UBSAN_CHECK_MUL, MULT_EXPR)})
    if (gimple_call_internal_p(statement, function))
      return arithmetic_of_call(statement, code, type);
  return std::nullopt;
}

std::optional<Arithmetic> wrapped_arithmetic(const gimple *statement) {
  std::optional<Arithmetic> flagged = flagged_arithmetic(statement, REALPART_EXPR);
  if (!flagged)
    return checked_arithmetic(statement);
  for (tree *operand : {&flagged->first, &flagged->second})
    if (TYPE_PRECISION(TREE_TYPE(*operand)) < TYPE_PRECISION(flagged->type))
      *operand = converted(flagged->type, *operand);
  return flagged;
}

std::optional<Arithmetic> arithmetic_in_range(const gimple *statement) {
  tree bits =
      flag_trapv && gimple_assign_cast_p(statement) ? gimple_assign_rhs1(statement) : NULL_TREE;
  if (!bits || TREE_CODE(bits) != SSA_NAME || !SSA_NAME_IDENTIFIER(bits) ||
      !id_equal(SSA_NAME_IDENTIFIER(bits), in_range_name) ||
      !is_gimple_assign(SSA_NAME_DEF_STMT(bits)))
    return std::nullopt;
  tree type = TREE_TYPE(gimple_assign_lhs(statement));
  auto with_sign = [&](tree operand) -> tree {
    if (!operand || TREE_CODE(operand) == INTEGER_CST)
      return operand ? converted(type, operand) : NULL_TREE;
    gimple *conversion = SSA_NAME_DEF_STMT(operand);
    return gimple_assign_cast_p(conversion) &&
                   types_compatible_p(type, TREE_TYPE(gimple_assign_rhs1(conversion)))
               ? gimple_assign_rhs1(conversion)
               : NULL_TREE;
  };
  gimple *definition = SSA_NAME_DEF_STMT(bits);
  tree_code code = gimple_assign_rhs_code(definition);
  if (code != PLUS_EXPR && code != MINUS_EXPR && code != MULT_EXPR)
    return std::nullopt;
  Arithmetic operation{code, with_sign(gimple_assign_rhs1(definition)),
                       with_sign(gimple_assign_rhs2(definition)), type};
  return operation.first && operation.second ? std::optional(operation) : std::nullopt;
}

std::optional<Tests> does_not_overflow(const Arithmetic &operation) {
  if (operation.code == ABS_EXPR)
    return does_not_overflow(
        {MINUS_EXPR, build_zero_cst(operation.type), operation.first, operation.type});
  tree wide = widened_type(operation);
  if (!wide)
    return std::nullopt;
  tree exact = build2(operation.code, wide, converted(wide, operation.first),
                      converted(wide, operation.second));
  unsigned bits = TYPE_PRECISION(operation.type);
  signop sign = TYPE_SIGN(operation.type);
  auto limit = [&](const wide_int &value) {
    return wide_int_to_tree(wide, wide_int::from(value, TYPE_PRECISION(wide), sign));
  };
  Tests tests = {{LE_EXPR, exact, limit(wi::max_value(bits, sign)), true}};
  if (!TYPE_UNSIGNED(wide))
    tests.push_back({GE_EXPR, exact, limit(wi::min_value(bits, sign)), true});
  return tests;
}

std::optional<Tests> overflow_tests_in(const Comparison &comparison) {
  if (TREE_CODE(comparison.left) != SSA_NAME || !INTEGRAL_TYPE_P(TREE_TYPE(comparison.left)) ||
      comparison.true_code() != EQ_EXPR || !integer_zerop(comparison.right))
    return std::nullopt;
  auto operation = flagged_arithmetic(SSA_NAME_DEF_STMT(comparison.left), IMAGPART_EXPR);
  return operation ? does_not_overflow(*operation) : std::nullopt;
}

// The program's own arithmetic has SSA names.
bool is_widened_arithmetic(tree expression) {
  tree_code code = TREE_CODE(expression);
  return code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR;
}

} // namespace sidecheck
