// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/scopes.h"

#include "emit/removal.h"
#include "emit/retention.h"
#include "model/cfg/blocks.h"
#include "model/checks/kinds.h"

namespace sidecheck {
namespace {

// Whether STATEMENT may report, or allocate what leaks, and yet goes if its result is unused.
bool may_be_lost_with_result(gimple *statement) {
  tree result = gimple_get_lhs(statement);
  if (!result ||
      (TREE_CODE(result) == SSA_NAME ? has_zero_uses(result)
                                     : TREE_CODE(get_base_address(result)) == RESULT_DECL))
    return false;
  if (rule_for(statement))
    return true;
  auto *call = dyn_cast<gcall *>(statement);
  if (!call || gimple_call_internal_p(call) || (gimple_call_builtin_p(call) && !gimple_vuse(call)))
    return false;
  return !gimple_has_side_effects(call) || (gimple_call_flags(call) & ECF_MALLOC) ||
         gimple_call_return_slot_opt_p(call);
}

// With a known length or source, memcpy and its kin would become accesses that nothing tests.
void conceal_arguments(gcall *call) {
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (tree argument = gimple_call_arg(call, i);
        TREE_CODE(argument) == SSA_NAME &&
        (POINTER_TYPE_P(TREE_TYPE(argument)) || INTEGRAL_TYPE_P(TREE_TYPE(argument))))
      gimple_call_set_arg(call, i, conceal(argument, call));
  update_stmt(call);
}

} // namespace

void unmark_variables(const Confinement &confinement) {
  for (auto [call, variable] : confinement.loans)
    retain(variable, call);
  for (gimple *test : confinement.tests) {
    tree address = gimple_call_arg(test, 1);
    delete_statement(test);
    if (TREE_CODE(address) == SSA_NAME && has_zero_uses(address))
      delete_statement(SSA_NAME_DEF_STMT(address));
  }
  std::for_each(confinement.marks.begin(), confinement.marks.end(), delete_statement);
  mark_virtual_operands_for_renaming(cfun);
}

void pin_calls(function *fun) {
  std::vector<gimple *> statements;
  for (basic_block block : reverse_postorder_of(fun))
    for (auto it = gsi_start_nondebug_bb(block); !gsi_end_p(it); gsi_next_nondebug(&it))
      statements.push_back(gsi_stmt(it));
  for (gimple *statement : statements) {
    if (may_be_lost_with_result(statement))
      retain(gimple_get_lhs(statement), statement);
    if (is_intercepted(statement))
      conceal_arguments(as_a<gcall *>(statement));
  }
}

} // namespace sidecheck
