// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/availability.h"

#include "model/cfg/operands.h"
#include "model/effects/effects.h"
#include "model/memory/address.h"
#include "model/values/words.h"

namespace sidecheck {
namespace {

// The right-hand side that defines NAME, if it is arithmetic on integers that cannot fault.
tree arithmetic_of(tree name) {
  gimple *definition = SSA_NAME_DEF_STMT(name);
  if (!is_gimple_assign(definition) || gimple_vuse(definition) || !is_whole(TREE_TYPE(name)) ||
      !is_whole(TREE_TYPE(gimple_assign_rhs1(definition))) || effects_of(definition).may_fault)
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

} // namespace

Availability Availability::on_function_entry() {
  return Availability([](gimple *) { return false; });
}

Availability Availability::on_entry_to(const Loop *nest) {
  return Availability([header = nest->header](gimple *statement) {
    return gimple_bb(statement) != header &&
           dominated_by_p(CDI_DOMINATORS, header, gimple_bb(statement));
  });
}

Availability Availability::in_place() {
  return Availability([](gimple *) { return true; });
}

tree Availability::express(tree expression, int depth) const {
  if (TREE_CODE(expression) == SSA_NAME) {
    if (SSA_NAME_IS_DEFAULT_DEF(expression) || has_run_(SSA_NAME_DEF_STMT(expression)))
      return expression;
    tree arithmetic = depth > 0 ? arithmetic_of(expression) : NULL_TREE;
    return arithmetic ? express(arithmetic, depth - 1) : NULL_TREE;
  }
  if (is_gimple_min_invariant(expression))
    return expression;
  if (TREE_CODE(expression) == ADDR_EXPR) {
    tree address = address_of(TREE_OPERAND(expression, 0), depth);
    return address ? fold_convert(TREE_TYPE(expression), address) : NULL_TREE;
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

tree Availability::address_of(tree reference, int depth) const {
  std::optional<Address> terms = address_in(reference);
  if (!terms)
    return NULL_TREE;
  tree object =
      terms->pointer ? express(terms->pointer, depth) : build_fold_addr_expr(terms->variable);
  tree offset = terms->offset ? express(terms->offset, depth) : size_zero_node;
  if (!object || !offset)
    return NULL_TREE;
  return word_operation(PLUS_EXPR, word_operation(PLUS_EXPR, object, offset),
                        size_int(terms->bytes));
}

} // namespace sidecheck
