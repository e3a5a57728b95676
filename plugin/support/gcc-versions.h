// SPDX-License-Identifier: GPL-3.0-or-later
// Everything that differs between the supported releases of GCC. Included by gcc.h.
#pragma once

namespace sidecheck {

// Whether the third argument of .UBSAN_BOUNDS is the highest valid index, rather than one more.
constexpr bool ubsan_bound_is_inclusive = BUILDING_GCC_MAJOR < 13;

// Whether the program goes on after a finding of one of the given sanitizers.
inline bool sanitizer_recovers(unsigned sanitizers) {
#if BUILDING_GCC_MAJOR >= 13
  return (flag_sanitize_recover & ~flag_sanitize_trap & sanitizers) != 0;
#else
  return !flag_sanitize_undefined_trap_on_error && (flag_sanitize_recover & sanitizers) != 0;
#endif
}

// Whether STATEMENT is __builtin_trap, or the trap that GCC puts for __builtin_unreachable.
inline bool is_trap(const gimple *statement) {
#if BUILDING_GCC_MAJOR >= 13
  if (gimple_call_builtin_p(statement, BUILT_IN_UNREACHABLE_TRAP))
    return true;
#endif
  return gimple_call_builtin_p(statement, BUILT_IN_TRAP);
}

// Rewrites STATEMENT, which is in a block, so that it wraps where its overflow would be undefined.
inline void make_overflow_defined(gimple *statement) {
  if (!is_gimple_assign(statement))
    return;
  tree type = TREE_TYPE(gimple_assign_lhs(statement));
  if ((!INTEGRAL_TYPE_P(type) && !POINTER_TYPE_P(type)) || !TYPE_OVERFLOW_UNDEFINED(type) ||
      !arith_code_with_undefined_signed_overflow(gimple_assign_rhs_code(statement)))
    return;
#if BUILDING_GCC_MAJOR >= 16
  gimple_stmt_iterator position = gsi_for_stmt(statement);
  rewrite_to_defined_unconditional(&position);
#elif BUILDING_GCC_MAJOR >= 14
  gimple_stmt_iterator position = gsi_for_stmt(statement);
  rewrite_to_defined_overflow(&position);
#else
  rewrite_to_defined_overflow(statement, true);
#endif
}

// Whether functions that differ only in the ranges of their values are kept from being merged.
constexpr bool merging_respects_ranges = BUILDING_GCC_MAJOR >= 15;

// LOCATION without the number that tells the copies of an unrolled or versioned loop apart.
inline location_t without_copy_number(location_t location) {
#if BUILDING_GCC_MAJOR >= 16
  return location_with_discriminator(
      location, static_cast<int>(get_discriminator_components_from_loc(location).base));
#else
  return location;
#endif
}

// What -w sets.
inline bool &warnings_are_inhibited() {
#if BUILDING_GCC_MAJOR >= 14
  return global_dc->m_inhibit_warnings;
#else
  return global_dc->dc_inhibit_warnings;
#endif
}

constexpr bool gcc_has_contracts = BUILDING_GCC_MAJOR >= 16;

inline bool contracts_are_enabled() {
#if BUILDING_GCC_MAJOR >= 16
  return flag_contracts != 0;
#else
  return false;
#endif
}

// Whether NODE is a `pre`, `post` or `contract_assert`, as the C++ front end holds it.
inline bool is_contract([[maybe_unused]] const_tree node) {
#if BUILDING_GCC_MAJOR >= 16
  tree_code code = TREE_CODE(node);
  return code == PRECONDITION_STMT || code == POSTCONDITION_STMT || code == ASSERTION_STMT;
#else
  return false;
#endif
}

// Whether STATEMENT is the barrier that C++26 puts before a contract_assert. It only keeps later
// undefined behaviour from erasing earlier output, though GCC models it as writing memory.
inline bool is_observable_checkpoint([[maybe_unused]] const gimple *statement) {
#if BUILDING_GCC_MAJOR >= 16
  return gimple_call_builtin_p(statement, BUILT_IN_OBSERVABLE_CHKPT);
#else
  return false;
#endif
}

// The class through which CALL, an indirect one, is made. Null if it is not virtual.
inline tree class_of_virtual_call(const cgraph_edge *call) {
#if BUILDING_GCC_MAJOR >= 16
  auto *info = dyn_cast<cgraph_polymorphic_indirect_info *>(call->indirect_info);
  return info ? info->otr_type : NULL_TREE;
#else
  return call->indirect_info->polymorphic ? call->indirect_info->otr_type : NULL_TREE;
#endif
}

} // namespace sidecheck
