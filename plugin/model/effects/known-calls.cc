// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/effects/known-calls.h"

#include "model/checks/kinds.h"
#include "model/effects/library.h"

namespace sidecheck {
namespace {

// The call does nothing but touch the memory that GCC's `fnspec` says it does.
Effects accessing_memory(const gcall *call) {
  attr_fnspec specification = gimple_call_fnspec(call);
  if (!specification.known_p())
    return Effects::of_unknown_call();
  Effects effects = Effects::none();
  effects.reads = effects.writes = Reach::through(0);
  effects.reads.anything = specification.global_memory_read_p();
  effects.writes.anything = specification.global_memory_written_p();
  for (unsigned i = 0; i < std::min(gimple_call_num_args(call), Reach::argument_limit); i++) {
    if (!POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))))
      continue;
    bool is_open = !specification.arg_specified_p(i);
    effects.reads.arguments |= is_open || specification.arg_maybe_read_p(i) ? 1U << i : 0;
    effects.writes.arguments |= is_open || specification.arg_maybe_written_p(i) ? 1U << i : 0;
  }
  effects.may_fault = true;
  effects.may_retype = !effects.writes.is_empty();
  effects.sets_errno = specification.errno_maybe_written_p();
  return effects;
}

// The call may have any effect but to throw, to jump or to run the program's code.
Effects reporting(Reach reads = Reach::through(Reach::all_arguments)) {
  Effects effects = Effects::of_unknown_call();
  effects.may_divert = effects.may_fail = false;
  effects.reads = reads;
  return effects;
}

// A sanitizer's report changes nothing that the program can see.
Effects sanitizer_reporting() {
  Effects effects = reporting();
  effects.writes = Reach::nothing();
  effects.may_free = effects.sets_errno = false;
  return effects;
}

// Whether FORMAT holds %m, whatever its flags and width.
bool prints_errno(const char *format) {
  for (const char *at = strchr(format, '%'); at; at = strchr(at + 1, '%'))
    if (at[1 + strspn(at + 1, "#-+ 'I.*$0123456789")] == 'm')
      return true;
  return false;
}

bool prints_only_arguments(const gcall *call, unsigned format) {
  unsigned arguments = gimple_call_num_args(call);
  if (format >= arguments || arguments > Reach::argument_limit)
    return false;
  const char *text = c_getstr(gimple_call_arg(call, format));
  return text && !prints_errno(text);
}

Effects library_effects(const gcall *call, const LibraryFunction &function) {
  using Role = LibraryFunction::Role;
  switch (function.role) {
  case Role::aborts:
  case Role::prints:
    if (function.argument != LibraryFunction::Argument::format ||
        prints_only_arguments(call, function.position))
      return reporting();
    [[fallthrough]];
  case Role::describes:
  case Role::locates_errno:
    return reporting(Reach());
  case Role::traverses: {
    Effects effects = Effects::none();
    effects.reads.anything = effects.may_fault = true;
    return effects;
  }
  default:
    return Effects::of_unknown_call();
  }
}

// `const` alone proves nothing: the thread pointer is `const`, and the ctype tests are `pure`.
Effects arithmetic_effects(const gcall *call) {
  auto is_number = [](tree type) {
    return INTEGRAL_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type) || VECTOR_TYPE_P(type) ||
           TREE_CODE(type) == COMPLEX_TYPE;
  };
  bool takes_floats = false;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
    tree type = TREE_TYPE(gimple_call_arg(call, i));
    if (!is_number(type))
      return {};
    takes_floats |= FLOAT_TYPE_P(type);
  }
  if (gimple_call_num_args(call) == 0 ||
      (gimple_call_lhs(call) && !is_number(TREE_TYPE(gimple_call_lhs(call)))))
    return {};
  Effects effects = Effects::none();
  effects.may_raise_exception = takes_floats;
  // One of the target's own instructions may be missing from the processor.
  effects.may_fault = !takes_floats || !gimple_call_builtin_p(call, BUILT_IN_NORMAL);
  int flags = gimple_call_flags(call);
  if ((flags & ECF_CONST) || (takes_floats && (flags & ECF_PURE)))
    return effects;
  attr_fnspec specification = gimple_call_fnspec(call);
  if (!takes_floats || !specification.known_p() || specification.global_memory_written_p())
    return {};
  effects.sets_errno = true;
  return effects;
}

// CALL is a check that GCC turns into a branch only later.
Effects check_effects(const gcall *call, const KindRule &rule) {
  Effects effects = rule.is_like_branch                   ? Effects::none()
                    : rule.removal == Removal::plain_call ? reporting(Reach())
                                                          : sanitizer_reporting();
  effects.is_fence |= rule.outcome() != Outcome::ends_process;
  effects.may_fail = effects.may_not_return = effects.may_fault = true;
  effects.may_free = false;
  effects.reads.anything |= rule.kind == Kind::vptr && gimple_vuse(call);
  return effects;
}

Effects internal_call_effects(const gcall *call) {
  switch (gimple_call_internal_fn(call)) {
  case IFN_ADD_OVERFLOW:
  case IFN_SUB_OVERFLOW:
  case IFN_MUL_OVERFLOW:
  case IFN_BUILTIN_EXPECT:
  case IFN_DEFERRED_INIT:
  case IFN_LAUNDER:
    return Effects::none();
  case IFN_ASAN_MARK: { // It writes only the shadow of a variable.
    Effects effects = Effects::none();
    effects.is_fence = effects.is_frame_bound = true;
    return effects;
  }
  default:
    return direct_internal_fn_p(gimple_call_internal_fn(call)) ? arithmetic_effects(call)
                                                               : Effects();
  }
}

Effects builtin_effects(const gcall *call) {
  if (is_trap(call))
    return reporting();
  switch (DECL_FUNCTION_CODE(gimple_call_fndecl(call))) {
  case BUILT_IN_ASSUME_ALIGNED:
  case BUILT_IN_CONSTANT_P:
  case BUILT_IN_PREFETCH:
    return Effects::none();
  case BUILT_IN_UNREACHABLE: // GCC 12 turns it into a report after the main pass.
    return (flag_sanitize & SANITIZE_UNREACHABLE) ? reporting() : Effects::none();
  case BUILT_IN_MEMCHR:
  case BUILT_IN_MEMCMP: {
    Effects effects = accessing_memory(call);
    effects.is_unbounded = TREE_CODE(gimple_call_arg(call, 2)) != INTEGER_CST;
    return effects;
  }
    // clang-format off
  case BUILT_IN_BCMP: case BUILT_IN_MEMCMP_EQ: case BUILT_IN_MEMCPY: case BUILT_IN_MEMMOVE:
  case BUILT_IN_MEMPCPY: case BUILT_IN_MEMSET: case BUILT_IN_STPCPY: case BUILT_IN_STRCAT:
  case BUILT_IN_STRCHR: case BUILT_IN_STRCMP: case BUILT_IN_STRCPY: case BUILT_IN_STRCSPN:
  case BUILT_IN_STRLEN: case BUILT_IN_STRNCMP: case BUILT_IN_STRNCPY: case BUILT_IN_STRNLEN:
  case BUILT_IN_STRPBRK: case BUILT_IN_STRRCHR: case BUILT_IN_STRSPN: case BUILT_IN_STRSTR:
  CASE_FLT_FN(BUILT_IN_FREXP): CASE_FLT_FN(BUILT_IN_MODF): CASE_FLT_FN(BUILT_IN_SINCOS):
    return accessing_memory(call);
  CASE_BUILT_IN_ALLOCA: case BUILT_IN_CALLOC: case BUILT_IN_FREE: case BUILT_IN_MALLOC:
  case BUILT_IN_REALLOC: case BUILT_IN_STACK_RESTORE: case BUILT_IN_STACK_SAVE: {
    // clang-format on
    Effects effects;
    effects.may_not_return = false;
    return effects;
  }
  case BUILT_IN_VA_END:
  case BUILT_IN_VA_START: {
    Effects effects = reporting();
    effects.is_frame_bound = true;
    return effects;
  }
  default:
    return arithmetic_effects(call);
  }
}

} // namespace

std::optional<Effects> effects_of_known(const gcall *call) {
  if (const KindRule *rule = rule_for(call))
    return check_effects(call, *rule);
  if (gimple_call_internal_p(call))
    return internal_call_effects(call);
  if (is_observable_checkpoint(call))
    return Effects::none();
  if (is_sanitizer_report(call))
    return sanitizer_reporting();
  if (const LibraryFunction *function = library_function(call))
    return library_effects(call, *function);
  if (gimple_call_builtin_p(call, BUILT_IN_MD))
    return arithmetic_effects(call);
  if (gimple_call_builtin_p(call, BUILT_IN_NORMAL) &&
      !is_defined_by_program(gimple_call_fndecl(call)))
    return builtin_effects(call);
  return std::nullopt;
}

} // namespace sidecheck
