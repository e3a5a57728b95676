// SPDX-License-Identifier: GPL-3.0-or-later
#include "verify/isolation.h"

#include "verify/closed-lists.h"
#include "verify/walk.h"

namespace sidecheck::verify {
namespace {

using IsOwn = std::function<bool(tree variable)>;

// Whether PLACE, which is a reference or a pointer, can only be within variables that IS_OWN
// accepts.
bool is_within(tree place, const IsOwn &is_own, std::unordered_set<tree> &seen) {
  if (TREE_CODE(place) == ADDR_EXPR || TREE_CODE(place) == MEM_REF || handled_component_p(place))
    return is_within(TREE_OPERAND(place, 0), is_own, seen);
  if (TREE_CODE(place) != SSA_NAME)
    return VAR_P(place) && auto_var_in_fn_p(place, current_function_decl) && is_own(place);
  if (!seen.insert(place).second)
    return true;
  gimple *definition = SSA_NAME_DEF_STMT(place);
  if (auto *phi = dyn_cast<gphi *>(definition)) {
    for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
      if (tree source = gimple_phi_arg_def(phi, i);
          !integer_zerop(source) && !is_within(source, is_own, seen))
        return false;
    return true;
  }
  if (!is_gimple_assign(definition))
    return false;
  tree_code code = gimple_assign_rhs_code(definition);
  return (code == POINTER_PLUS_EXPR || code == ADDR_EXPR || code == SSA_NAME ||
          CONVERT_EXPR_CODE_P(code)) &&
         is_within(gimple_assign_rhs1(definition), is_own, seen);
}

void verify_stores(gimple *statement, const IsOwn &is_own) {
  std::vector<tree> places;
  if (auto *call = dyn_cast<gcall *>(statement))
    places = destinations_of(call).value_or(places);
  if (tree result = gimple_get_lhs(statement); result && TREE_CODE(result) != SSA_NAME)
    places.push_back(result);
  for (tree place : places)
    if (std::unordered_set<tree> seen; !is_within(place, is_own, seen))
      broken(2, "a guard, scan or slice stores to what is not its own", statement);
}

bool calls_generated(const gcall *call) {
  return gimple_call_fndecl(call) && is_generated(gimple_call_fndecl(call));
}

bool may_guard_call(const gcall *call) {
  std::string_view name = callee_of(call);
  return (only_computes(call) && gimple_call_combined_fn(call) != CFN_LAST) ||
         calls_generated(call) || name == "__asan_region_is_poisoned" ||
         name == "sidecheck_ahead_begin" || name == "sidecheck_ahead_next";
}

// A guard runs with operands that the program may never have had.
void verify_guard_statement(gimple *statement, const IsOwn &is_own) {
  verify_stores(statement, is_own);
  auto *call = dyn_cast<gcall *>(statement);
  if (call ? !may_guard_call(call) : is_a<gasm *>(statement) || is_checked_arithmetic(statement))
    broken(2, "a guard or scan does something that is not on the closed list", statement);
}

// The frame's variables are ended before a tail call, so that it stays one.
bool ends_life_before_call(gimple *statement) {
  if (!gimple_clobber_p(statement))
    return false;
  gimple_stmt_iterator it = gsi_for_stmt(statement);
  while (!gsi_end_p(it) && gimple_clobber_p(gsi_stmt(it)))
    gsi_next_nondebug(&it);
  return !gsi_end_p(it) && is_gimple_call(gsi_stmt(it));
}

// A slice may hold checks, since a failure on the helper only abandons the job.
void verify_slice_statement(gimple *statement, const IsOwn &is_own) {
  verify_stores(statement, is_own);
  if (!is_a<greturn *>(statement) && is_fence(statement))
    broken(2, "a slice holds a fence", statement);
}

// A slice is `slice(job, report)`, and takes its failure paths only if REPORT is set.
bool is_slice(tree function_decl) {
  tree parameters = DECL_ARGUMENTS(function_decl);
  return list_length(parameters) == 2 && TREE_TYPE(DECL_CHAIN(parameters)) == integer_type_node;
}

void verify_function(tree function_decl) {
  function *body = DECL_STRUCT_FUNCTION(function_decl);
  if (!body || !body->cfg || TREE_ASM_WRITTEN(function_decl))
    return; // It was verified for an earlier caller.
  push_cfun(body);
  tree report = is_slice(function_decl) ? DECL_CHAIN(DECL_ARGUMENTS(function_decl)) : NULL_TREE;
  auto is_report = [&](tree value) {
    return report && TREE_CODE(value) == SSA_NAME && SSA_NAME_VAR(value) == report;
  };
  flood(ENTRY_BLOCK_PTR_FOR_FN(cfun), [&](basic_block block) {
    for (gimple *statement : statements_of(block))
      (report ? verify_slice_statement : verify_guard_statement)(statement,
                                                                 [](tree) { return true; });
    edge silent = edge_if_equal(block, is_report);
    return silent ? std::vector<edge>{silent} : live_successors(block);
  });
  pop_cfun();
}

} // namespace

void verify_guards(const Correspondence &code) {
  for (gimple *statement : code.added_statements())
    if (!ends_life_before_call(statement))
      verify_guard_statement(statement,
                             [&](tree variable) { return !code.before().has_variable(variable); });
}

void verify_new_functions(const Correspondence &code) {
  std::unordered_set<tree> seen;
  for (const gimple *statement : code.added_statements())
    for (unsigned i = 0; i < gimple_num_ops(statement); i++)
      if (tree operand = gimple_op(statement, i); operand && TREE_CODE(operand) == ADDR_EXPR)
        if (tree named = TREE_OPERAND(operand, 0);
            TREE_CODE(named) == FUNCTION_DECL && is_generated(named) && seen.insert(named).second)
          verify_function(named);
}

} // namespace sidecheck::verify
