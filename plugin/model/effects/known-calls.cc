// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/effects/known-calls.h"

#include "model/checks/handler.h"

namespace sidecheck {
namespace {

Effects touching(unsigned read_arguments, unsigned written_arguments) {
  Effects effects;
  effects.reads = {false, read_arguments, Reach::unknown_bytes};
  effects.writes = {false, written_arguments, Reach::unknown_bytes};
  effects.may_retype = written_arguments != 0;
  return effects;
}

// Prints what it is given, or ends the process without running any more of the program.
Effects reporting() {
  Effects effects = touching(Reach::all_arguments, 0);
  effects.is_fence = true;
  return effects;
}

bool is_reporter(const gcall *call) {
  if (is_replaced_handler(call))
    return false;
  std::string_view name = callee_name(call);
  for (const char *prefix : {"__glibcxx_assert_fail", "_gfortran_runtime_error"})
    if (name.rfind(prefix, 0) == 0)
      return true;
  return name == "__assert_fail" || name == "__assert_perror_fail" || name == "fflush" ||
         is_sanitizer_report(call);
}

// With %m, whatever its flags and width.
bool prints_errno(const char *format) {
  for (const char *at = strchr(format, '%'); at; at = strchr(at + 1, '%'))
    if (at[1 + strspn(at + 1, "#-+ 'I.*$0123456789")] == 'm')
      return true;
  return false;
}

// A printf whose format is argument FORMAT.
Effects printing(const gcall *call, unsigned format) {
  const char *text = c_getstr(gimple_call_arg(call, format));
  return text && !prints_errno(text) && gimple_call_num_args(call) <= Reach::argument_limit
             ? reporting()
             : Effects::unknown();
}

// The iterators of std::map and std::set, which live in libstdc++'s binary.
bool steps_through_tree(const gcall *call) {
  std::string_view name = callee_name(call);
  return name == "_Rb_tree_increment" || name == "_Rb_tree_decrement";
}

Effects reading_anything() {
  Effects effects;
  effects.reads.anything = true;
  return effects;
}

// `const` alone proves nothing: the thread pointer is `const`, and the ctype tests are `pure`.
std::optional<Effects> as_arithmetic(const gcall *call) {
  auto is_number = [](tree type) {
    return INTEGRAL_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type) || VECTOR_TYPE_P(type) ||
           TREE_CODE(type) == COMPLEX_TYPE;
  };
  bool takes_floats = false;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
    tree type = TREE_TYPE(gimple_call_arg(call, i));
    if (!is_number(type))
      return std::nullopt;
    takes_floats |= FLOAT_TYPE_P(type);
  }
  if (gimple_call_num_args(call) == 0 ||
      (gimple_call_lhs(call) && !is_number(TREE_TYPE(gimple_call_lhs(call)))))
    return std::nullopt;
  int flags = gimple_call_flags(call);
  if ((flags & ECF_CONST) || (takes_floats && (flags & ECF_PURE)))
    return Effects{};
  attr_fnspec specification = gimple_call_fnspec(call);
  if (!takes_floats || !specification.known_p() || specification.global_memory_written_p())
    return std::nullopt;
  Effects effects;
  effects.sets_errno = true;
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
    return {};
  case IFN_UBSAN_BOUNDS:
  case IFN_UBSAN_NULL: {
    bool is_bounds = gimple_call_internal_fn(call) == IFN_UBSAN_BOUNDS;
    Effects effects;
    effects.is_fence =
        sanitizer_recovers(is_bounds ? SANITIZE_BOUNDS : SANITIZE_NULL | SANITIZE_ALIGNMENT);
    effects.may_fail = true;
    return effects;
  }
  default:
    // The others include checks, declared `const`, that become branches only in RTL.
    if (!direct_internal_fn_p(gimple_call_internal_fn(call)))
      return Effects::unknown();
    return as_arithmetic(call).value_or(Effects::unknown());
  }
}

Effects builtin_effects(const gcall *call) {
  switch (DECL_FUNCTION_CODE(gimple_call_fndecl(call))) {
  case BUILT_IN_ASSUME_ALIGNED:
  case BUILT_IN_CONSTANT_P:
  case BUILT_IN_PREFETCH:
    return {};
  case BUILT_IN_UNREACHABLE: // GCC 12 turns it into a report after the main pass.
    return (flag_sanitize & SANITIZE_UNREACHABLE) ? reporting() : Effects{};
  case BUILT_IN_MEMCHR:
  case BUILT_IN_MEMCMP: {
    Effects effects = touching(0b11, 0);
    effects.is_unbounded = TREE_CODE(gimple_call_arg(call, 2)) != INTEGER_CST;
    return effects;
  }
  case BUILT_IN_BCMP:
  case BUILT_IN_MEMCMP_EQ:
  case BUILT_IN_STRCHR:
  case BUILT_IN_STRCMP:
  case BUILT_IN_STRCSPN:
  case BUILT_IN_STRLEN:
  case BUILT_IN_STRNCMP:
  case BUILT_IN_STRNLEN:
  case BUILT_IN_STRPBRK:
  case BUILT_IN_STRRCHR:
  case BUILT_IN_STRSPN:
  case BUILT_IN_STRSTR:
    return touching(0b11, 0);
  case BUILT_IN_MEMCPY:
  case BUILT_IN_MEMMOVE:
  case BUILT_IN_MEMPCPY:
    return touching(0b10, 0b1);
  case BUILT_IN_MEMSET:
    return touching(0, 0b1);
    // clang-format off
  CASE_FLT_FN(BUILT_IN_FREXP): CASE_FLT_FN(BUILT_IN_MODF): CASE_FLT_FN(BUILT_IN_SINCOS):
    return touching(0, 0b110);
  // clang-format on
  case BUILT_IN_ABORT:
  case BUILT_IN_FPUTC:
  case BUILT_IN_FPUTS:
  case BUILT_IN_FWRITE:
  case BUILT_IN_PUTCHAR:
  case BUILT_IN_PUTS:
  case BUILT_IN_TRAP:
  case BUILT_IN__EXIT:
  case BUILT_IN__EXIT2:
    return reporting();
  case BUILT_IN_PRINTF:
    return printing(call, 0);
  case BUILT_IN_FPRINTF:
  case BUILT_IN_PRINTF_CHK:
    return printing(call, 1);
  case BUILT_IN_FPRINTF_CHK:
    return printing(call, 2);
  case BUILT_IN_APPLY_ARGS:
  case BUILT_IN_DWARF_CFA:
  case BUILT_IN_EH_COPY_VALUES:
  case BUILT_IN_EH_FILTER:
  case BUILT_IN_EH_POINTER:
  case BUILT_IN_FRAME_ADDRESS:
  case BUILT_IN_NEXT_ARG:
  case BUILT_IN_RETURN_ADDRESS:
  case BUILT_IN_SAVEREGS:
  case BUILT_IN_STACK_RESTORE:
  case BUILT_IN_VA_START: {
    Effects effects = Effects::unknown();
    effects.is_frame_bound = true;
    return effects;
  }
  default:
    return as_arithmetic(call).value_or(Effects::unknown());
  }
}

} // namespace

bool is_standard_stream(tree object) {
  if (!VAR_P(object) || !DECL_EXTERNAL(object) || !DECL_NAME(object))
    return false;
  return id_equal(DECL_NAME(object), "stderr") || id_equal(DECL_NAME(object), "stdout");
}

std::optional<Effects> effects_of_known(const gcall *call) {
  if (gimple_call_internal_p(call))
    return internal_call_effects(call);
  if (is_observable_checkpoint(call))
    return Effects{};
  if (is_reporter(call))
    return reporting();
  if (gimple_call_builtin_p(call, BUILT_IN_NORMAL))
    return builtin_effects(call);
  if (gimple_call_builtin_p(call, BUILT_IN_MD))
    return as_arithmetic(call).value_or(Effects::unknown());
  if (steps_through_tree(call))
    return reading_anything();
  return std::nullopt;
}

} // namespace sidecheck
