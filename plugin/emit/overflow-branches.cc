// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/overflow-branches.h"

#include "emit/blocks.h"
#include "emit/code.h"
#include "emit/removal.h"
#include "model/cfg/blocks.h"
#include "model/values/arithmetic.h"
#include "support/containers.h"
#include "support/function-settings.h"

namespace sidecheck {
namespace {

bool are_traps_kept = false;

// Where the program's own trapping arithmetic is, once that of loops has become branches.
std::set<location_t> own_traps;

bool keeps_traps() {
  return flag_trapv && are_traps_kept && builtin_decl_explicit_p(BUILT_IN_ABORT);
}

// GCC may count a loop in some other way, and then the plain build does not trap here either.
bool steps_counter(const Arithmetic &operation) {
  basic_block block = defining_block(operation.first);
  return block && is_loop_header(block) && is_a<gphi *>(SSA_NAME_DEF_STMT(operation.first)) &&
         operation.code != MULT_EXPR && operation.second && CONSTANT_CLASS_P(operation.second);
}

void branch_to_abort(gimple *statement, const Arithmetic &operation) {
  bool is_absolute = operation.code == ABS_EXPR;
  basic_block afterwards;
  Code code = Code::before(statement, afterwards);
  Code failure(code.new_label());
  Arithmetic negation{MINUS_EXPR, build_zero_cst(operation.type), operation.first, operation.type};
  tree result = jump_on_overflow(code, is_absolute ? negation : operation, failure.block());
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

} // namespace

tree jump_on_overflow(Code &code, const Arithmetic &operation, basic_block failure) {
  internal_fn tested = operation.code == PLUS_EXPR   ? IFN_ADD_OVERFLOW
                       : operation.code == MULT_EXPR ? IFN_MUL_OVERFLOW
                                                     : IFN_SUB_OVERFLOW;
  gcall *call = gimple_build_call_internal(tested, 2, operation.first, operation.second);
  tree pair = make_ssa_name(build_complex_type(operation.type));
  gimple_call_set_lhs(call, pair);
  gimple_call_set_nothrow(call, true);
  code.add(call);
  tree result = code.value(build1(REALPART_EXPR, operation.type, pair));
  code.jump_if(NE_EXPR, build1(IMAGPART_EXPR, operation.type, pair), integer_zero_node, failure, 0);
  return result;
}

unsigned expand_arithmetic(function *fun, const std::function<bool(gimple *)> &is_chosen,
                           const std::function<void(gimple *, const Arithmetic &)> &expand) {
  std::vector<gimple *> chosen = statements_in(fun);
  erase_if(chosen, [&](gimple *statement) {
    return !checked_arithmetic(statement) || !is_chosen(statement);
  });
  if (chosen.empty())
    return 0;
  free_dominance_info(CDI_DOMINATORS);
  for (gimple *statement : chosen)
    expand(statement, *checked_arithmetic(statement));
  loops_state_set(fun, LOOPS_NEED_FIXUP);
  mark_virtual_operands_for_renaming(fun);
  return TODO_cleanup_cfg | TODO_update_ssa_only_virtuals;
}

void keep_traps() {
  set_for_function(are_traps_kept, true);
}

unsigned expand_kept_traps(function *fun) {
  if (!keeps_traps())
    return 0;
  auto traps_in_loop = [&](gimple *statement) {
    return loop_outer(gimple_bb(statement)->loop_father) && traps_on_overflow(statement) &&
           !steps_counter(*checked_arithmetic(statement)) && !stmt_could_throw_p(fun, statement);
  };
  unsigned todo = expand_arithmetic(fun, traps_in_loop, branch_to_abort);
  for (gimple *statement : statements_in(fun))
    if (traps_on_overflow(statement)) {
      if (!gimple_has_location(statement))
        gimple_set_location(statement, DECL_SOURCE_LOCATION(fun->decl));
      insert_for_function(own_traps, LOCATION_LOCUS(gimple_location(statement)));
    }
  return todo;
}

unsigned wrap_invented_traps(function *fun) {
  if (!keeps_traps())
    return 0;
  for (gimple *statement : statements_in(fun))
    if (auto operation =
            traps_on_overflow(statement) ? checked_arithmetic(statement) : std::nullopt;
        operation && !stmt_ends_bb_p(statement) &&
        own_traps.count(LOCATION_LOCUS(gimple_location(statement))) == 0)
      compute_unsigned(statement, *operation);
  return 0;
}

} // namespace sidecheck
