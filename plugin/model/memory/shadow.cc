// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/shadow.h"

#include "model/checks/kinds.h"
#include "model/effects/effects.h"
#include "model/effects/library.h"

#include "asan.h"

namespace sidecheck {

bool gets_shadow_tests() {
  return sanitize_flags_p(SANITIZE_ADDRESS);
}

bool has_readable_shadow() {
  const bool is_big_endian = BYTES_BIG_ENDIAN, needs_alignment = STRICT_ALIGNMENT;
  return (flag_sanitize & SANITIZE_USER_ADDRESS) && gets_shadow_tests() && POINTER_SIZE == 64 &&
         !is_big_endian && !needs_alignment && targetm.asan_shadow_offset &&
         targetm.asan_shadow_offset() != 0;
}

// .ASAN_MARK (poison or unpoison, &variable, size)
std::optional<ScopeMark> as_scope_mark(gimple *statement) {
  if (!gimple_call_internal_p(statement, IFN_ASAN_MARK))
    return std::nullopt;
  tree address = gimple_call_arg(statement, 1);
  tree variable = TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : NULL_TREE;
  if (!variable || !VAR_P(variable) || !tree_fits_shwi_p(DECL_SIZE_UNIT(variable)) ||
      !tree_int_cst_equal(DECL_SIZE_UNIT(variable), gimple_call_arg(statement, 2)))
    return std::nullopt;
  return ScopeMark{variable, asan_mark_p(statement, ASAN_MARK_POISON)};
}

tree retained_by(gimple *statement) {
  auto *use = dyn_cast<gasm *>(statement);
  return use && strcmp(gimple_asm_string(use), retaining_text) == 0 &&
                 gimple_asm_ninputs(use) == 1 && gimple_asm_noutputs(use) == 0
             ? TREE_VALUE(gimple_asm_input_op(use, 0))
             : NULL_TREE;
}

bool is_intercepted(gimple *call) {
  if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL))
    return false;
  switch (built_in_function code = DECL_FUNCTION_CODE(gimple_call_fndecl(call))) {
  case BUILT_IN_MEMCMP_EQ:
  case BUILT_IN_SNPRINTF:
  case BUILT_IN_SPRINTF:
  case BUILT_IN_STRCMP_EQ:
  case BUILT_IN_STRNCMP_EQ:
    return true;
  default:
    return asan_intercepted_p(code);
  }
}

bool may_check_for_leaks(gimple *statement) {
  using Role = LibraryFunction::Role;
  if (!is_gimple_call(statement) || gimple_call_internal_p(statement))
    return false;
  if (const LibraryFunction *known = library_function(statement))
    return known->role == Role::exits || known->role == Role::stops;
  if (gimple_call_builtin_p(statement, BUILT_IN_NORMAL))
    return gimple_call_builtin_p(statement, BUILT_IN_EXIT);
  tree callee = gimple_call_fndecl(statement);
  if (callee && (DECL_IS_OPERATOR_NEW_P(callee) || DECL_IS_OPERATOR_DELETE_P(callee)) &&
      belongs_to_system(callee))
    return false;
  Effects effects = effects_of(statement);
  return effects.may_free && effects.may_not_return;
}

// The sanitizer's own built-ins and alloca poison the stack, though they free nothing.
bool may_change_shadow(gimple *statement) {
  if (gimple_has_volatile_ops(statement) && !gimple_clobber_p(statement) &&
      is_gimple_assign(statement))
    return true;
  if (!is_gimple_call(statement))
    return is_a<gasm *>(statement) && effects_of(statement).may_free;
  if (!gimple_vdef(statement) || is_sanitizer_report(statement))
    return false;
  if (gimple_call_internal_p(statement, IFN_ASAN_MARK) || gimple_alloca_call_p(statement))
    return true;
  tree callee = gimple_call_fndecl(statement);
  if (callee && fndecl_built_in_p(callee, BUILT_IN_NORMAL) &&
      DECL_FUNCTION_CODE(callee) > BEGIN_SANITIZER_BUILTINS &&
      DECL_FUNCTION_CODE(callee) < END_SANITIZER_BUILTINS)
    return true;
  return effects_of(statement).may_free;
}

} // namespace sidecheck
