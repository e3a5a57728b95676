// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/arithmetic.h"

#include "emit/blocks.h"
#include "emit/code.h"
#include "model/cfg/blocks.h"
#include "model/values/arithmetic.h"

namespace sidecheck {
namespace {

unsigned traps_kept_in = 0; // A DECL_UID.

// GCC may count a loop in some other way, and then the plain build does not trap here either.
bool steps_counter(const Arithmetic &operation) {
  basic_block block = defining_block(operation.first);
  return block && is_loop_header(block) && is_a<gphi *>(SSA_NAME_DEF_STMT(operation.first)) &&
         operation.code != MULT_EXPR && operation.second && CONSTANT_CLASS_P(operation.second);
}

void branch_to_abort(gimple *statement, const Arithmetic &operation) {
  bool is_absolute = operation.code == ABS_EXPR;
  internal_fn tested = operation.code == PLUS_EXPR   ? IFN_ADD_OVERFLOW
                       : operation.code == MULT_EXPR ? IFN_MUL_OVERFLOW
                                                     : IFN_SUB_OVERFLOW;
  gcall *call = gimple_build_call_internal(
      tested, 2, is_absolute ? build_zero_cst(operation.type) : operation.first,
      is_absolute ? operation.first : operation.second);
  tree pair = make_ssa_name(build_complex_type(operation.type));
  gimple_call_set_lhs(call, pair);
  gimple_call_set_nothrow(call, true);
  basic_block afterwards;
  Code code = Code::before(statement, afterwards);
  Code failure(code.new_label());
  code.add(call);
  code.jump_if(NE_EXPR, build1(IMAGPART_EXPR, operation.type, pair), integer_zero_node,
               failure.block(), 0);
  tree result = code.value(build1(REALPART_EXPR, operation.type, pair));
  code.jump(afterwards);
  gcall *abort = gimple_build_call(builtin_decl_explicit(BUILT_IN_ABORT), 0);
  gimple_set_location(abort, gimple_location(statement));
  gimple_call_set_ctrl_altering(abort, true);
  failure.add(abort);

  gimple_stmt_iterator it = gsi_for_stmt(statement);
  if (is_absolute)
    gimple_assign_set_rhs_with_ops(&it, MAX_EXPR, operation.first, result);
  else
    gimple_assign_set_rhs_from_tree(&it, result);
  update_stmt(gsi_stmt(it));
}

const pass_data trap_pass_data = {
    GIMPLE_PASS, "sidecheck_traps", OPTGROUP_NONE, TV_PLUGIN_RUN, PROP_cfg | PROP_ssa, 0, 0, 0, 0};

// Runs once dead arithmetic is gone, which traps in no build.
class TrapPass : public gimple_opt_pass {
public:
  explicit TrapPass(gcc::context *context) : gimple_opt_pass(trap_pass_data, context) {}

  bool gate(function *fun) override {
    return flag_trapv && DECL_UID(fun->decl) == traps_kept_in &&
           builtin_decl_explicit_p(BUILT_IN_ABORT);
  }

  unsigned execute(function *fun) override {
    std::vector<gimple *> trapping;
    for (basic_block block : reverse_postorder_of(fun))
      for_each_statement(block, [&](gimple *statement) {
        auto operation = loop_outer(block->loop_father) && traps_on_overflow(statement)
                             ? checked_arithmetic(statement)
                             : std::nullopt;
        if (operation && !steps_counter(*operation) && !stmt_could_throw_p(fun, statement))
          trapping.push_back(statement);
      });
    if (trapping.empty())
      return 0;
    free_dominance_info(CDI_DOMINATORS);
    for (gimple *statement : trapping)
      branch_to_abort(statement, *checked_arithmetic(statement));
    loops_state_set(fun, LOOPS_NEED_FIXUP);
    mark_virtual_operands_for_renaming(fun);
    return TODO_cleanup_cfg | TODO_update_ssa_only_virtuals;
  }
};

} // namespace

void keep_order_of_operands(function *fun) {
  std::map<unsigned, std::vector<unsigned>> must_precede;
  for (basic_block block : reverse_postorder_of(fun))
    for_each_statement(block, [&](gimple *statement) {
      auto operation = is_gimple_call(statement) ? checked_arithmetic(statement) : std::nullopt;
      if (operation && operation->code != MINUS_EXPR && TREE_CODE(operation->first) == SSA_NAME &&
          TREE_CODE(operation->second) == SSA_NAME) {
        must_precede[SSA_NAME_VERSION(operation->first)];
        must_precede[SSA_NAME_VERSION(operation->second)].push_back(
            SSA_NAME_VERSION(operation->first));
      }
    });
  // The names trade numbers among themselves, in a topological order.
  std::vector<tree> ordered;
  std::set<unsigned> seen;
  std::function<void(unsigned)> visit = [&](unsigned version) {
    if (!seen.insert(version).second)
      return;
    std::for_each(must_precede.at(version).begin(), must_precede.at(version).end(), visit);
    ordered.push_back(ssa_name(version));
  };
  for (const auto &[version, earlier] : must_precede)
    visit(version);
  auto name = ordered.begin();
  for (const auto &[version, earlier] : must_precede) {
    SSA_NAME_VERSION(*name) = version;
    (*SSANAMES(fun))[version] = *name++;
  }
}

void keep_traps_of(function *fun) {
  traps_kept_in = DECL_UID(fun->decl);
}

void register_trap_pass(const char *plugin_name) {
  register_pass_info info = {new TrapPass(g), "tsan", 1, PASS_POS_INSERT_BEFORE};
  register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &info);
}

} // namespace sidecheck
