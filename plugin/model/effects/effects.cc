// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/effects/effects.h"

#include "model/cfg/blocks.h"
#include "model/checks/kinds.h"
#include "model/effects/known-calls.h"
#include "model/effects/library.h"
#include "model/values/arithmetic.h"

// clang-format off
#include "ipa-modref-tree.h"
#include "ipa-modref.h"
// clang-format on

namespace sidecheck {
namespace {

constexpr bool Effects::*all_flags[] = {
    &Effects::is_fence,        &Effects::may_divert,          &Effects::may_not_return,
    &Effects::may_fault,       &Effects::may_raise_exception, &Effects::may_free,
    &Effects::is_thread_bound, &Effects::is_frame_bound,      &Effects::may_fail,
    &Effects::sets_errno,      &Effects::may_retype,          &Effects::may_scatter,
    &Effects::is_recursive,    &Effects::is_unbounded};

// A clone has other parameters than the function that was summarised: one that pointed to a global
// may have become a constant. Returns whether that concerns REACH.
bool allow_for_cloning(const gcall *call, unsigned original_pointers, Reach &reach) {
  std::string_view name = IDENTIFIER_POINTER(DECL_NAME(gimple_call_fndecl(call)));
  bool has_constants = name.find(".constprop") != std::string_view::npos;
  bool has_pieces = name.find(".isra") != std::string_view::npos;
  if (reach.arguments == 0 || !(has_constants || has_pieces))
    return false;
  unsigned pointers = 0;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    pointers += POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))) ? 1 : 0;
  reach.arguments = Reach::all_arguments;
  reach.anything |= (has_constants && (has_pieces || pointers != original_pointers)) ||
                    gimple_call_num_args(call) > Reach::argument_limit;
  return true;
}

// Without a prototype, or through Fortran's %val, an address may be passed as a number.
void allow_for_numbers(const gcall *call, Reach &reach) {
  for (unsigned i = 0; i < std::min(gimple_call_num_args(call), Reach::argument_limit); i++)
    reach.anything |=
        (reach.arguments >> i & 1) != 0 && !POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, i)));
}

Effects summarised_effects(const gcall *call) {
  tree callee = gimple_call_fndecl(call);
  std::optional<Effects> summary = callee ? summary_of(callee) : std::nullopt;
  if (!summary)
    return Effects::of_unknown_call();
  for (Reach *reach : {&summary->reads, &summary->writes})
    if (!allow_for_cloning(call, summary->pointer_parameters, *reach))
      allow_for_numbers(call, *reach);
  return *summary;
}

// Whether ipa-modref has found that the callee does nothing but load, store and return.
bool only_accesses_memory(gcall *call) {
  bool may_be_replaced = true;
  const modref_summary *summary = get_modref_function_summary(call, &may_be_replaced);
  return summary && !may_be_replaced && !summary->side_effects && !summary->nondeterministic;
}

// What GCC knows says nothing of threads, and does not make a call any less of a fence.
void narrow_by_gcc(gcall *call, Effects &effects) {
  int flags = gimple_call_flags(call);
  bool is_pure = (flags & (ECF_CONST | ECF_PURE)) != 0;
  if (is_pure) {
    effects.writes = Reach::nothing();
    effects.may_free = effects.sets_errno = false;
  }
  // GCC takes a function that asserts for `looping`, but overlooks the checks that it adds itself.
  bool is_built_in = gimple_call_builtin_p(call);
  if (!is_built_in && (flag_trapv || (flag_sanitize & SANITIZE_UNDEFINED)))
    return;
  // Some releases do not mark the target's intrinsics `nothrow`.
  if (!gimple_call_builtin_p(call, BUILT_IN_MD) && stmt_could_throw_p(cfun, call))
    return;
  if (is_pure ? !(flags & (ECF_LOOPING_CONST_OR_PURE | ECF_NORETURN)) : only_accesses_memory(call))
    effects.may_not_return = effects.may_free = false;
}

Effects call_effects(gcall *call) {
  std::optional<Effects> known = effects_of_known(call);
  Effects effects = known ? *known : summarised_effects(call);
  if (!rule_for(call)) // Some checks are declared `const`.
    narrow_by_gcc(call, effects);
  return effects;
}

// Libraries use an asm without instructions to steer the optimiser, or to label their loops.
bool is_only_comment(const gasm *statement) {
  std::string_view text = gimple_asm_string(statement);
  size_t start = text.find_first_not_of(" \t");
  return gimple_asm_nlabels(statement) == 0 &&
         (start == std::string_view::npos ||
          (text[start] == '#' && text.find_first_of("\n;") == std::string_view::npos));
}

// STATEMENT is an assignment or a condition.
Effects operation_effects(gimple *statement) {
  Effects effects = Effects::none();
  effects.may_divert = stmt_could_throw_p(cfun, statement);
  // Under -ftrapv an overflow calls abort(), which libhelper's crash handler does not see.
  effects.is_fence = effects.may_not_return = effects.may_divert || traps_on_overflow(statement);
  bool is_floating = !gimple_vuse(statement) && (FLOAT_TYPE_P(TREE_TYPE(gimple_op(statement, 0))) ||
                                                 FLOAT_TYPE_P(TREE_TYPE(gimple_op(statement, 1))));
  (is_floating ? effects.may_raise_exception : effects.may_fault) = gimple_could_trap_p(statement);
  // GCC goes by the type of the result, and so overlooks an invalid conversion to an integer.
  effects.may_raise_exception |= flag_trapping_math && is_gimple_assign(statement) &&
                                 gimple_assign_rhs_code(statement) == FIX_TRUNC_EXPR;
  return effects;
}

// glibc inlines putc_unlocked and its kin as plain stores, of which the first is to the FILE.
bool moves_stream(const gimple *statement) {
  tree place = gimple_store_p(statement) ? gimple_get_lhs(statement) : NULL_TREE;
  tree name =
      place && TREE_CODE(place) == COMPONENT_REF ? DECL_NAME(TREE_OPERAND(place, 1)) : NULL_TREE;
  return name && startswith(IDENTIFIER_POINTER(name), "_IO_");
}

// Any failure path may print to the standard streams, so no job counts them among its reads.
bool replaces_stream(const gimple *statement) {
  tree place = gimple_store_p(statement) ? get_base_address(gimple_get_lhs(statement)) : NULL_TREE;
  return place && is_standard_stream(place);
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

Effects Effects::none() {
  Effects effects;
  for (bool Effects::*flag : all_flags)
    effects.*flag = false;
  effects.reads = effects.writes = Reach::nothing();
  return effects;
}

Effects Effects::of_unknown_call() {
  Effects effects;
  effects.is_frame_bound = false;
  return effects;
}

bool Effects::add_flags(const Effects &other) {
  bool has_grown = false;
  for (bool Effects::*flag : all_flags) {
    has_grown |= other.*flag && !(this->*flag);
    this->*flag |= other.*flag;
  }
  return has_grown;
}

bool Effects::absorb(const Effects &other) {
  bool has_grown = add_flags(other);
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
  // Much of GCC's interface lacks `const`.
  auto *subject = const_cast<gimple *>(statement);
  Effects effects;
  switch (gimple_code(statement)) {
  case GIMPLE_DEBUG:
  case GIMPLE_LABEL:
  case GIMPLE_NOP:
  case GIMPLE_PHI:
  case GIMPLE_PREDICT:
  case GIMPLE_SWITCH:
    return Effects::none();
  case GIMPLE_CALL:
    effects = call_effects(as_a<gcall *>(subject));
    break;
  case GIMPLE_ASSIGN:
  case GIMPLE_COND:
    if (gimple_clobber_p(statement))
      return Effects::none();
    effects = operation_effects(subject);
    break;
  case GIMPLE_ASM:
    if (is_only_comment(as_a<const gasm *>(statement)))
      effects.may_divert = effects.may_not_return = effects.may_free = false;
    return effects;
  default:
    return effects;
  }
  effects.is_frame_bound |= uses_hard_register(statement);
  effects.may_not_return |= gimple_has_volatile_ops(statement);
  effects.is_fence |= gimple_has_volatile_ops(statement) || effects.is_frame_bound ||
                      moves_stream(statement) || replaces_stream(statement);
  effects.is_thread_bound |= gimple_vuse(statement) && uses_address_space(statement);
  return effects;
}

bool may_write(const gimple *statement) {
  if (!gimple_vdef(statement))
    return false;
  if (!is_gimple_call(statement) || gimple_store_p(statement))
    return true;
  Effects effects = effects_of(statement);
  return effects.sets_errno || !effects.writes.is_empty();
}

bool may_free(basic_block block) {
  for (gimple *statement : statements_in(block))
    if (effects_of(statement).may_free)
      return true;
  return false;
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
  for (bool Effects::*flag : all_flags) {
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
  constexpr double max_cycles = 1e9;
  unsigned flags = 0, bit = 1;
  for (bool Effects::*flag : all_flags) {
    flags |= summary.*flag ? bit : 0;
    bit <<= 1;
  }
  auto packed = [](Reach reach) { return reach.arguments << 1 | (reach.anything ? 1U : 0U); };
  tree list = NULL_TREE;
  for (unsigned value : {flags, packed(summary.reads), summary.reads.bytes, packed(summary.writes),
                         summary.writes.bytes, summary.pointer_parameters,
                         static_cast<unsigned>(std::min(summary.cycles, max_cycles))})
    list = tree_cons(NULL_TREE, build_int_cstu(unsigned_type_node, value), list);
  return build_tree_list(get_identifier(summary_attribute_name), nreverse(list));
}

} // namespace sidecheck
