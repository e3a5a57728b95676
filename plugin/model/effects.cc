// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/effects.h"

#include "model/check.h"

namespace sidecheck {
namespace {

constexpr bool Effects::*summary_flags[] = {
    &Effects::is_fence,     &Effects::is_thread_bound, &Effects::may_fail,  &Effects::sets_errno,
    &Effects::is_recursive, &Effects::is_unbounded,    &Effects::may_retype};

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
  std::string_view name = callee_name(call);
  for (const char *prefix : {"__glibcxx_assert_fail", "_gfortran_runtime_error"})
    if (name.rfind(prefix, 0) == 0)
      return true;
  return name == "__assert_fail" || name == "__assert_perror_fail" || name == "fflush" ||
         is_sanitizer_report(call);
}

bool prints_errno(const gcall *call) {
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (tree argument = gimple_call_arg(call, i); TREE_CODE(argument) == ADDR_EXPR)
      if (const char *text = c_getstr(argument); text && strstr(text, "%m"))
        return true;
  return false;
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
  case BUILT_IN_UNREACHABLE:
    return {};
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
  case BUILT_IN_FPRINTF:
  case BUILT_IN_FPRINTF_CHK:
  case BUILT_IN_FPUTC:
  case BUILT_IN_FPUTS:
  case BUILT_IN_FWRITE:
  case BUILT_IN_PRINTF:
  case BUILT_IN_PRINTF_CHK:
  case BUILT_IN_PUTCHAR:
  case BUILT_IN_PUTS:
  case BUILT_IN_TRAP:
  case BUILT_IN__EXIT:
  case BUILT_IN__EXIT2:
    return prints_errno(call) ? Effects::unknown() : reporting();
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

// A clone has other parameters than the function that was summarised: one that pointed to a global
// may have become a constant.
void allow_for_cloning(const gcall *call, unsigned original_pointers, Reach &reach) {
  std::string_view name = IDENTIFIER_POINTER(DECL_NAME(gimple_call_fndecl(call)));
  bool has_constants = name.find(".constprop") != std::string_view::npos;
  bool has_pieces = name.find(".isra") != std::string_view::npos;
  if (reach.arguments == 0 || !(has_constants || has_pieces))
    return;
  unsigned pointers = 0;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    pointers += POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))) ? 1 : 0;
  reach.arguments = Reach::all_arguments;
  reach.anything |= (has_constants && (has_pieces || pointers != original_pointers)) ||
                    gimple_call_num_args(call) > Reach::argument_limit;
}

Effects call_effects(const gcall *call) {
  if (gimple_call_internal_p(call))
    return internal_call_effects(call);
  tree callee = gimple_call_fndecl(call);
  if (!callee)
    return Effects::unknown();
  if (is_observable_checkpoint(call))
    return {};
  if (is_reporter(call))
    return reporting();
  if (gimple_call_builtin_p(call, BUILT_IN_NORMAL))
    return builtin_effects(call);
  if (gimple_call_builtin_p(call, BUILT_IN_MD))
    return as_arithmetic(call).value_or(Effects::unknown());
  if (steps_through_tree(call))
    return reading_anything();
  std::optional<Effects> summary = summary_of(callee);
  if (!summary)
    return Effects::unknown();
  allow_for_cloning(call, summary->pointer_parameters, summary->reads);
  allow_for_cloning(call, summary->pointer_parameters, summary->writes);
  return *summary;
}

// Under -ftrapv, through abort(), which libhelper's crash handler does not see.
bool may_abort_on_overflow(const gimple *statement) {
  if (!flag_trapv || !is_gimple_assign(statement) || gimple_assign_single_p(statement))
    return false;
  tree type = TREE_TYPE(gimple_assign_lhs(statement));
  return ANY_INTEGRAL_TYPE_P(type) && TYPE_OVERFLOW_TRAPS(type) && gimple_could_trap_p(statement);
}

// On x86 `__seg_fs` and `__seg_gs` addresses start at a base that each thread has for itself.
bool uses_address_space(const gimple *statement) {
  auto visit = [](gimple *, tree base, tree, void *) {
    return !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base)));
  };
  return walk_stmt_load_store_ops(const_cast<gimple *>(statement), nullptr, visit, visit);
}

bool uses_hard_register(const gimple *statement) {
  for (unsigned i = 0; i < gimple_num_ops(statement); i++) {
    tree base = gimple_op(statement, i) ? get_base_address(gimple_op(statement, i)) : NULL_TREE;
    if (base && VAR_P(base) && DECL_HARD_REGISTER(base))
      return true;
  }
  return false;
}

} // namespace

Effects Effects::unknown() {
  Effects effects;
  effects.is_fence = effects.may_retype = effects.reads.anything = effects.writes.anything = true;
  return effects;
}

bool Effects::absorb(const Effects &other) {
  bool has_grown = false;
  for (bool Effects::*flag : summary_flags) {
    has_grown |= other.*flag && !(this->*flag);
    this->*flag |= other.*flag;
  }
  for (auto [own, added] : {std::pair(&reads, other.reads), std::pair(&writes, other.writes)}) {
    has_grown |= (added.anything && !own->anything) || (added.arguments & ~own->arguments) != 0 ||
                 added.bytes > own->bytes;
    *own = {own->anything || added.anything, own->arguments | added.arguments,
            std::max(own->bytes, added.bytes)};
  }
  pointer_parameters = other.pointer_parameters;
  cycles = other.cycles;
  return has_grown;
}

Effects effects_of(const gimple *statement) {
  Effects effects;
  switch (gimple_code(statement)) {
  case GIMPLE_DEBUG:
  case GIMPLE_LABEL:
  case GIMPLE_NOP:
  case GIMPLE_PHI:
  case GIMPLE_PREDICT:
  case GIMPLE_SWITCH:
    return effects;
  case GIMPLE_CALL:
    effects = call_effects(as_a<const gcall *>(statement));
    break;
  case GIMPLE_ASSIGN:
  case GIMPLE_COND:
    if (gimple_clobber_p(statement))
      return effects;
    effects.is_fence = stmt_could_throw_p(cfun, const_cast<gimple *>(statement)) ||
                       may_abort_on_overflow(statement);
    break;
  default:
    return Effects::unknown();
  }
  effects.is_fence |= gimple_has_volatile_ops(statement) || uses_hard_register(statement);
  effects.is_thread_bound |= gimple_vuse(statement) && uses_address_space(statement);
  return effects;
}

std::optional<Effects> summary_of(tree function_decl) {
  tree attribute = lookup_attribute(summary_attribute_name, DECL_ATTRIBUTES(function_decl));
  if (!attribute)
    return std::nullopt;
  tree list = TREE_VALUE(attribute);
  auto next = [&list] {
    auto value = static_cast<unsigned>(tree_to_uhwi(TREE_VALUE(list)));
    list = TREE_CHAIN(list);
    return value;
  };
  Effects summary;
  unsigned flags = next();
  for (bool Effects::*flag : summary_flags) {
    summary.*flag = (flags & 1) != 0;
    flags >>= 1;
  }
  for (Reach *reach : {&summary.reads, &summary.writes}) {
    unsigned packed = next();
    *reach = {(packed & 1) != 0, packed >> 1, next()};
  }
  summary.pointer_parameters = next();
  summary.cycles = next();
  return summary;
}

tree summary_attribute(const Effects &summary) {
  constexpr double most_cycles = 1e9;
  unsigned flags = 0, bit = 1;
  for (bool Effects::*flag : summary_flags) {
    flags |= summary.*flag ? bit : 0;
    bit <<= 1;
  }
  auto packed = [](Reach reach) { return reach.arguments << 1 | (reach.anything ? 1U : 0U); };
  tree list = NULL_TREE;
  for (unsigned value : {flags, packed(summary.reads), summary.reads.bytes, packed(summary.writes),
                         summary.writes.bytes, summary.pointer_parameters,
                         static_cast<unsigned>(std::min(summary.cycles, most_cycles))})
    list = tree_cons(NULL_TREE, build_int_cstu(unsigned_type_node, value), list);
  return build_tree_list(get_identifier(summary_attribute_name), nreverse(list));
}

} // namespace sidecheck
