// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/removal.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/values/arithmetic.h"

namespace sidecheck {
namespace {

// The barrier that opens a contract_assert is part of that check, and would stop the vectoriser.
void remove_checkpoint_before(gimple *branch) {
  gimple_stmt_iterator it = gsi_for_stmt(branch);
  while (!gsi_end_p(it) && !gimple_vdef(gsi_stmt(it)))
    gsi_prev(&it);
  if (!gsi_end_p(it) && is_observable_checkpoint(gsi_stmt(it)))
    delete_statement(gsi_stmt(it));
}

void take_branch(const Check &check) {
  if (check.kind == Kind::contract)
    remove_checkpoint_before(check.statement);
  auto *branch = as_a<gcond *>(check.statement);
  if (check.success->flags & EDGE_TRUE_VALUE)
    gimple_cond_make_true(branch);
  else
    gimple_cond_make_false(branch);
  update_stmt(branch);
}

// Under -ftrapv GCC never assumes that a subscript does not wrap, and so would not vectorise
// `a[y * w + x]`. Where RESULT is widened, this computes it in the wider type in the first place.
// A use after the loop is left alone, since it serves the fallback too.
void widen_at_source(tree result, const Arithmetic &operation) {
  // The names that meet at a setjmp share one place, so none may live longer than it did.
  for (tree operand : {operation.first, operation.second})
    if (TREE_CODE(operand) == SSA_NAME && SSA_NAME_OCCURS_IN_ABNORMAL_PHI(operand))
      return;
  std::vector<gimple *> widenings;
  for (gimple *user : users_of(result))
    if (is_gimple_assign(user) &&
        flow_bb_inside_loop_p(defining_block(result)->loop_father, gimple_bb(user)) &&
        CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(user)) &&
        TREE_CODE(TREE_TYPE(gimple_assign_lhs(user))) == INTEGER_TYPE &&
        TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(user))) == TYPE_PRECISION(sizetype) &&
        TYPE_PRECISION(operation.type) < TYPE_PRECISION(sizetype))
      widenings.push_back(user);
  for (gimple *widening : widenings)
    compute_unsigned(widening, operation);
}

void use_plain_arithmetic(gimple *statement) {
  Arithmetic operation = *checked_arithmetic(statement);
  tree result = gimple_get_lhs(statement);
  if (TYPE_OVERFLOW_TRAPS(operation.type) && operation.code != ABS_EXPR)
    widen_at_source(result, operation);
  if (is_gimple_call(statement)) {
    gimple_stmt_iterator it = gsi_for_stmt(statement);
    statement = gimple_build_assign(result, operation.code, operation.first, operation.second);
    gsi_replace(&it, statement, true);
  }
  if (TYPE_OVERFLOW_TRAPS(operation.type))
    compute_unsigned(statement, operation);
}

// A later pass folds a short copy into a load and a store, as with checks off.
void use_plain_call(gimple *call) {
  gcall *plain = gimple_build_call(unfortified_callee(call), 3, gimple_call_arg(call, 0),
                                   gimple_call_arg(call, 1), gimple_call_arg(call, 2));
  gimple_call_set_lhs(plain, gimple_call_lhs(call));
  gimple_move_vops(plain, call);
  gimple_stmt_iterator it = gsi_for_stmt(call);
  gsi_replace(&it, plain, true);
}

} // namespace

void compute_unsigned(gimple *statement, const Arithmetic &operation) {
  tree type = TREE_TYPE(gimple_get_lhs(statement)), bits = unsigned_type_for(type);
  location_t location = gimple_location(statement);
  gimple_seq before = nullptr;
  auto operand = [&](tree value) {
    if (TREE_CODE(value) == INTEGER_CST)
      return converted(bits, value);
    tree name = make_ssa_name(bits);
    gimple_seq_add_stmt(&before, gimple_build_assign(name, NOP_EXPR, value));
    return name;
  };
  tree result = type == operation.type ? make_temp_ssa_name(bits, nullptr, in_range_name)
                                       : make_ssa_name(bits);
  if (operation.code == ABS_EXPR) {
    gimple_seq_add_stmt(&before, gimple_build_assign(result, ABSU_EXPR, operation.first));
  } else {
    tree first = operand(operation.first), second = operand(operation.second);
    gimple_seq_add_stmt(&before, gimple_build_assign(result, operation.code, first, second));
  }
  gimple_seq_set_location(before, location);
  gimple_stmt_iterator it = gsi_for_stmt(statement);
  gsi_insert_seq_before(&it, before, GSI_SAME_STMT);
  gimple_assign_set_rhs_with_ops(&it, NOP_EXPR, result);
  update_stmt(gsi_stmt(it));
}

void delete_statement(gimple *statement) {
  gimple_stmt_iterator it = gsi_for_stmt(statement);
  unlink_stmt_vdef(statement);
  gsi_remove(&it, true);
  release_defs(statement);
}

// Backwards, so that widening a sum goes on to widen its terms.
void remove_checks(const std::vector<Check> &checks) {
  for (auto check = checks.rbegin(); check != checks.rend(); ++check)
    switch (check->removal()) {
    case Removal::take_branch:
      take_branch(*check);
      break;
    case Removal::delete_call:
      delete_statement(check->statement);
      break;
    case Removal::plain_arithmetic:
      use_plain_arithmetic(check->statement);
      break;
    case Removal::plain_call:
      use_plain_call(check->statement);
      break;
    }
}

} // namespace sidecheck
