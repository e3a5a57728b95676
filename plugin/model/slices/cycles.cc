// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/cycles.h"

#include "model/cfg/blocks.h"
#include "model/effects/effects.h"
#include "model/slices/costs.h"

namespace sidecheck {
namespace {

double assignment_cycles(const gassign *assignment) {
  if (gimple_clobber_p(assignment))
    return 0;
  if (gimple_store_p(assignment))
    return costs::store;
  if (gimple_assign_load_p(assignment))
    return costs::load;
  bool is_floating = FLOAT_TYPE_P(TREE_TYPE(gimple_assign_rhs1(assignment)));
  switch (gimple_assign_rhs_code(assignment)) {
  case SSA_NAME:
  CASE_CONVERT:
    return is_floating ? costs::floating_point : 0;
  case RDIV_EXPR:
    return costs::division;
  case TRUNC_DIV_EXPR:
  case TRUNC_MOD_EXPR:
  case FLOOR_DIV_EXPR:
  case FLOOR_MOD_EXPR:
  case EXACT_DIV_EXPR:
    return CONSTANT_CLASS_P(gimple_assign_rhs2(assignment)) ? costs::multiplication
                                                            : costs::division;
  case MULT_EXPR:
    return is_floating ? costs::floating_point : costs::multiplication;
  case ABS_EXPR:
  case NEGATE_EXPR:
    return costs::simple;
  default:
    return is_floating ? costs::floating_point : costs::simple;
  }
}

double call_cycles(const gcall *call) {
  if (is_observable_checkpoint(call))
    return 0;
  if (gimple_call_internal_p(call))
    return costs::branch;
  if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL)) {
    Effects summary = effects_of(call);
    return summary.cycles > 0 ? summary.cycles : costs::unknown_call;
  }
  switch (DECL_FUNCTION_CODE(gimple_call_fndecl(call))) {
    // clang-format off
  CASE_FLT_FN(BUILT_IN_SQRT):
    return costs::square_root;
  CASE_FLT_FN(BUILT_IN_FLOOR): CASE_FLT_FN(BUILT_IN_CEIL): CASE_FLT_FN(BUILT_IN_TRUNC):
  CASE_FLT_FN(BUILT_IN_RINT): CASE_FLT_FN(BUILT_IN_ROUND): CASE_FLT_FN(BUILT_IN_FMIN):
  CASE_FLT_FN(BUILT_IN_FMAX): CASE_FLT_FN(BUILT_IN_FMA): CASE_FLT_FN(BUILT_IN_COPYSIGN):
  CASE_FLT_FN(BUILT_IN_POWI):
    return costs::call;
  // clang-format on
  case BUILT_IN_MEMCHR:
  case BUILT_IN_MEMCMP:
  case BUILT_IN_MEMCPY:
  case BUILT_IN_MEMMOVE:
  case BUILT_IN_MEMSET: {
    tree bytes = gimple_call_arg(call, 2);
    double words = tree_fits_uhwi_p(bytes) ? static_cast<double>(tree_to_uhwi(bytes)) / 8
                                           : 4 * costs::unknown_trips;
    return costs::call + words * costs::load;
  }
  default:
    if (is_inexpensive_builtin(gimple_call_fndecl(call)))
      return costs::simple;
    return FLOAT_TYPE_P(gimple_call_return_type(call)) ? costs::transcendental
                                                       : costs::unknown_call;
  }
}

} // namespace

double cycles(const gimple *statement) {
  switch (gimple_code(statement)) {
  case GIMPLE_ASSIGN:
    return assignment_cycles(as_a<const gassign *>(statement));
  case GIMPLE_CALL:
    return call_cycles(as_a<const gcall *>(statement));
  case GIMPLE_COND:
  case GIMPLE_SWITCH:
    return costs::branch;
  default:
    return 0;
  }
}

double cycles(basic_block block) {
  double total = 0;
  for (gimple *statement : statements_in(block))
    total += cycles(statement);
  return total;
}

} // namespace sidecheck
