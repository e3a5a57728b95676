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

bool has_red_zones(tree base) {
  if (!(VAR_P(base) || TREE_CODE(base) == PARM_DECL) || is_global_var(base))
    return false;
  return TREE_ADDRESSABLE(base) ||
         (VAR_P(base) && !DECL_ARTIFICIAL(base) && DECL_MODE(base) == BLKmode);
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
  for (gimple *statement : statements_in(fun)) {
    if (may_be_lost_with_result(statement))
      retain(gimple_get_lhs(statement), statement);
    if (is_intercepted(statement))
      conceal_arguments(as_a<gcall *>(statement));
  }
}

std::optional<FrameRank> start_of_frame(function *fun) {
  std::vector<tree> in_frame;
  auto note = [](gimple *, tree reference, tree, void *found) {
    if (tree base = get_base_address(reference); has_red_zones(base))
      static_cast<std::vector<tree> *>(found)->push_back(base);
    return false;
  };
  for (basic_block block : reverse_postorder_of(fun))
    for_each_statement(block, [&](gimple *statement) {
      if (!gimple_clobber_p(statement))
        walk_stmt_load_store_addr_ops(statement, &in_frame, note, note, note);
    });
  if (std::none_of(in_frame.begin(), in_frame.end(),
                   [](tree variable) { return TREE_ADDRESSABLE(variable); }))
    return std::nullopt;
  // GCC will copy a parameter to a new variable.
  auto rank = [](tree variable) {
    return FrameRank{int_size_in_bytes(TREE_TYPE(variable)), DECL_ALIGN(variable),
                     VAR_P(variable) ? DECL_UID(variable) : UINT_MAX};
  };
  FrameRank first = rank(in_frame[0]);
  for (tree variable : in_frame)
    first = std::min(first, rank(variable));
  return first;
}

bool keep_start_of_frame(function *fun, FrameRank first) {
  if (start_of_frame(fun).value_or(first) <= first)
    return false;
  gimple *start = gimple_build_nop();
  gsi_insert_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(fun)), start);
  retain(create_tmp_var(char_type_node), start);
  delete_statement(start);
  mark_virtual_operands_for_renaming(fun);
  return true;
}

} // namespace sidecheck
