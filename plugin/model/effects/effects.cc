// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/effects/effects.h"

#include "model/effects/known-calls.h"

namespace sidecheck {
namespace {

constexpr bool Effects::*summary_flags[] = {
    &Effects::is_fence,     &Effects::is_thread_bound, &Effects::may_fail,   &Effects::sets_errno,
    &Effects::is_recursive, &Effects::is_unbounded,    &Effects::may_retype, &Effects::may_scatter};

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

Effects call_effects(const gcall *call) {
  if (std::optional<Effects> known = effects_of_known(call))
    return *known;
  tree callee = gimple_call_fndecl(call);
  std::optional<Effects> summary = callee ? summary_of(callee) : std::nullopt;
  if (!summary)
    return Effects::unknown();
  for (Reach *reach : {&summary->reads, &summary->writes})
    if (!allow_for_cloning(call, summary->pointer_parameters, *reach))
      allow_for_numbers(call, *reach);
  return *summary;
}

// glibc inlines putc_unlocked and its kin as plain stores, of which the first is to the FILE.
bool moves_stream(const gimple *statement) {
  tree place = gimple_store_p(statement) ? gimple_get_lhs(statement) : NULL_TREE;
  tree name =
      place && TREE_CODE(place) == COMPONENT_REF ? DECL_NAME(TREE_OPERAND(place, 1)) : NULL_TREE;
  return name && startswith(IDENTIFIER_POINTER(name), "_IO_");
}

// Any failure path may print to these, so no job counts them among its reads.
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

bool may_abort_on_overflow(const gimple *statement) {
  if (!flag_trapv || !is_gimple_assign(statement) || gimple_assign_single_p(statement))
    return false;
  tree type = TREE_TYPE(gimple_assign_lhs(statement));
  return ANY_INTEGRAL_TYPE_P(type) && TYPE_OVERFLOW_TRAPS(type) && gimple_could_trap_p(statement);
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
                       may_abort_on_overflow(statement) || moves_stream(statement);
    break;
  case GIMPLE_ASM:
    effects = Effects::unknown();
    effects.is_frame_bound =
        gimple_num_ops(statement) != gimple_asm_nclobbers(as_a<const gasm *>(statement));
    break;
  default:
    return Effects::unknown();
  }
  effects.is_fence |= replaces_stream(statement);
  effects.is_frame_bound |= uses_hard_register(statement);
  effects.is_fence |= gimple_has_volatile_ops(statement) || effects.is_frame_bound;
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
  constexpr double max_cycles = 1e9;
  unsigned flags = 0, bit = 1;
  for (bool Effects::*flag : summary_flags) {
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
