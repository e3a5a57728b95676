// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/checks/kinds.h"

#include "model/values/arithmetic.h"

#include "asan.h"

namespace sidecheck {
namespace {

template <internal_fn Function> bool is_internal(const gimple *statement) {
  return gimple_call_internal_p(statement, Function);
}

tree argument(const gimple *call, unsigned index) {
  return gimple_call_arg(call, index);
}

// .UBSAN_BOUNDS (type, index, bound)
std::optional<Tests> index_is_in_bounds(const gimple *call) {
  tree bound = argument(call, 2), index = converted(TREE_TYPE(bound), argument(call, 1));
  return Tests{{ubsan_bound_is_inclusive ? LE_EXPR : LT_EXPR, index, bound, true}};
}

// Where POINTER plainly points into a local variable or just past it.
struct LocalPlace {
  tree variable;
  HOST_WIDE_INT offset;

  bool is_within() const { return offset >= 0 && offset <= tree_to_shwi(DECL_SIZE_UNIT(variable)); }
};

std::optional<LocalPlace> local_place(tree pointer) {
  poly_int64 offset;
  tree base = TREE_CODE(pointer) == ADDR_EXPR
                  ? get_addr_base_and_unit_offset(TREE_OPERAND(pointer, 0), &offset)
                  : NULL_TREE;
  if (!base || TREE_CODE(base) == RESULT_DECL || !auto_var_p(base) || !offset.is_constant() ||
      !tree_fits_shwi_p(DECL_SIZE_UNIT(base)))
    return std::nullopt;
  LocalPlace place{base, offset.to_constant()};
  return place.is_within() ? std::optional(place) : std::nullopt;
}

// .UBSAN_NULL (pointer, type, alignment) serves two sanitizers.
bool is_null_test(const gimple *statement) {
  return is_internal<IFN_UBSAN_NULL>(statement) && sanitize_flags_p(SANITIZE_NULL);
}

std::optional<Tests> pointer_is_usable(const gimple *call) {
  tree pointer = argument(call, 0), word = pointer_sized_int_node;
  Tests tests;
  unsigned HOST_WIDE_INT alignment =
      std::max<unsigned HOST_WIDE_INT>(tree_to_uhwi(argument(call, 2)), 1);
  if (std::optional<LocalPlace> place = local_place(pointer);
      place && DECL_ALIGN_UNIT(place->variable) >= alignment && place->offset % alignment == 0)
    return tests;
  if (sanitize_flags_p(SANITIZE_NULL))
    tests.push_back({NE_EXPR, pointer, build_zero_cst(TREE_TYPE(pointer)), true});
  if (alignment > 1) {
    tree low_bits =
        build2(BIT_AND_EXPR, word, converted(word, pointer), build_int_cstu(word, alignment - 1));
    tests.push_back({EQ_EXPR, low_bits, build_zero_cst(word), true});
  }
  return tests;
}

// .UBSAN_PTR (pointer, offset)
std::optional<Tests> pointer_does_not_wrap(const gimple *call) {
  tree step = argument(call, 1);
  if (std::optional<LocalPlace> place = local_place(argument(call, 0));
      place && TREE_CODE(step) == INTEGER_CST &&
      wi::min_precision(wi::to_wide(step), SIGNED) < 32 &&
      LocalPlace{place->variable, place->offset + wi::to_wide(step).to_shwi()}.is_within())
    return Tests();
  tree word = pointer_sized_int_node;
  return does_not_overflow(
      {PLUS_EXPR, converted(word, argument(call, 0)), converted(ssizetype, step), word});
}

// .UBSAN_OBJECT_SIZE (pointer, end of the access, size of the object, type)
std::optional<Tests> access_is_in_object(const gimple *call) {
  tree end = argument(call, 1);
  return Tests{{LE_EXPR, end, converted(TREE_TYPE(end), argument(call, 2)), true}};
}

// libubsan's table of the hashes of the dynamic types that it has accepted.
tree accepted_types() {
  tree name = get_identifier("__ubsan_vptr_type_cache");
  if (symtab_node *known = symtab_node::get_for_asmname(name))
    return known->decl;
  tree table = build_decl(UNKNOWN_LOCATION, VAR_DECL, name,
                          build_array_type_nelts(pointer_sized_int_node, 128));
  TREE_PUBLIC(table) = DECL_EXTERNAL(table) = DECL_ARTIFICIAL(table) = DECL_IGNORED_P(table) = 1;
  DECL_VISIBILITY_SPECIFIED(table) = 1;
  SET_DECL_ASSEMBLER_NAME(table, name);
  return varpool_node::get_create(table)->decl;
}

// .UBSAN_VPTR (object, vptr, hash of the static type, ...) looks a hash of both up in that table.
std::optional<Tests> type_is_in_cache(const gimple *call) {
  tree vptr = argument(call, 1), word = TREE_TYPE(argument(call, 2));
  if (POINTER_SIZE != 64 || (flag_sanitize & SANITIZE_THREAD))
    return std::nullopt;
  auto apply = [&](tree_code code, tree first, unsigned HOST_WIDE_INT second) {
    return build2(code, word, first, build_int_cstu(word, second));
  };
  auto mixed = [&](tree first, tree second) {
    return apply(MULT_EXPR, build2(BIT_XOR_EXPR, word, first, second), 0x9ddfea08eb382d69);
  };
  auto folded = [&](tree bits) {
    return build2(BIT_XOR_EXPR, word, bits, apply(LSHIFT_EXPR, bits, 47));
  };
  tree hash =
      mixed(folded(mixed(vptr, folded(mixed(vptr, argument(call, 2))))), build_zero_cst(word));
  tree entry = build4(ARRAY_REF, pointer_sized_int_node, accepted_types(),
                      apply(BIT_AND_EXPR, hash, 127), NULL_TREE, NULL_TREE);
  return Tests{{EQ_EXPR, entry, hash, true}};
}

// GCC deletes arithmetic whose result is unused, and its test with it.
bool is_used(const gimple *statement) {
  tree result = gimple_get_lhs(statement);
  return result && (TREE_CODE(result) != SSA_NAME || !has_zero_uses(result));
}

bool is_sanitized_arithmetic(const gimple *statement) {
  return reports_overflow(statement) && is_used(statement);
}

bool is_trapping_arithmetic(const gimple *statement) {
  return traps_on_overflow(statement) && is_used(statement);
}

// Under -fnon-call-exceptions a trap may have a handler, whose edge would outlive the check.
std::optional<Tests> result_is_in_range(const gimple *statement) {
  std::optional<Arithmetic> operation = checked_arithmetic(statement);
  return operation && lookup_stmt_eh_lp(statement) == 0 ? does_not_overflow(*operation)
                                                        : std::nullopt;
}

// .ASAN_CHECK (flags, address, size, alignment)
ShadowedBytes accessed_bytes(const gimple *call) {
  return {argument(call, 1), argument(call, 2), tree_to_shwi(argument(call, 3))};
}

// Each of these takes a length and then the room that the destination has, as its last arguments.
constexpr std::pair<built_in_function, built_in_function> fortified_with_length[] = {
    {BUILT_IN_MEMCPY_CHK, BUILT_IN_MEMCPY},   {BUILT_IN_MEMMOVE_CHK, BUILT_IN_MEMMOVE},
    {BUILT_IN_MEMPCPY_CHK, BUILT_IN_MEMPCPY}, {BUILT_IN_MEMSET_CHK, BUILT_IN_MEMSET},
    {BUILT_IN_STPNCPY_CHK, BUILT_IN_STPNCPY}, {BUILT_IN_STRNCPY_CHK, BUILT_IN_STRNCPY}};

// What these write depends on the length of a string.
constexpr built_in_function fortified_without_length[] = {
    BUILT_IN_SNPRINTF_CHK, BUILT_IN_SPRINTF_CHK, BUILT_IN_STPCPY_CHK,    BUILT_IN_STRCAT_CHK,
    BUILT_IN_STRCPY_CHK,   BUILT_IN_STRNCAT_CHK, BUILT_IN_VSNPRINTF_CHK, BUILT_IN_VSPRINTF_CHK};

bool is_fortified_copy(const gimple *statement) {
  return unfortified_callee(statement) != NULL_TREE;
}

bool is_fortified_string_call(const gimple *statement) {
  return std::any_of(
      std::begin(fortified_without_length), std::end(fortified_without_length),
      [&](built_in_function function) { return gimple_call_builtin_p(statement, function); });
}

// AddressSanitizer tests a fortified copy in another way than a plain one, so there it must stay.
std::optional<Tests> length_fits(const gimple *call) {
  if (sanitize_flags_p(SANITIZE_ADDRESS))
    return std::nullopt;
  tree room = argument(call, 3);
  return Tests{{LE_EXPR, converted(TREE_TYPE(room), argument(call, 2)), room, true}};
}

constexpr unsigned pointer_sanitizers = SANITIZE_NULL | SANITIZE_ALIGNMENT;

// The first that matches counts.
constexpr KindRule rules[] = {
    {Kind::bounds, is_internal<IFN_UBSAN_BOUNDS>, SANITIZE_BOUNDS, index_is_in_bounds,
     Removal::delete_call, true},
    {Kind::null, is_null_test, pointer_sanitizers, pointer_is_usable, Removal::delete_call, true},
    {Kind::alignment, is_internal<IFN_UBSAN_NULL>, pointer_sanitizers, pointer_is_usable,
     Removal::delete_call, true},
    {Kind::pointer_overflow, is_internal<IFN_UBSAN_PTR>, SANITIZE_POINTER_OVERFLOW,
     pointer_does_not_wrap, Removal::delete_call},
    {Kind::object_size, is_internal<IFN_UBSAN_OBJECT_SIZE>, SANITIZE_OBJECT_SIZE,
     access_is_in_object, Removal::delete_call},
    {Kind::vptr, is_internal<IFN_UBSAN_VPTR>, SANITIZE_VPTR, type_is_in_cache,
     Removal::delete_call},
    {Kind::overflow, is_sanitized_arithmetic, SANITIZE_SI_OVERFLOW, result_is_in_range,
     Removal::plain_arithmetic},
    {Kind::overflow, is_trapping_arithmetic, 0, result_is_in_range, Removal::plain_arithmetic},
    {Kind::address, is_internal<IFN_ASAN_CHECK>, SANITIZE_ADDRESS, nullptr, Removal::delete_call,
     false, accessed_bytes},
    {Kind::fortify, is_fortified_copy, 0, length_fits, Removal::plain_call},
    {Kind::fortify, is_fortified_string_call, 0, nullptr, Removal::plain_call},
};

// The beginnings of libgfortran's messages, but for the many about bounds.
constexpr std::pair<std::string_view, Kind> fortran_messages[] = {
    {"Loop ", Kind::do_loop},
    {"DO step", Kind::do_loop},
    {"Recursive call", Kind::recursion},
    {"Pointer ", Kind::pointer},
    {"Proc-pointer ", Kind::pointer},
    {"Allocatable ", Kind::pointer},
    {"Attempt", Kind::allocation},
    {"Integer overflow when calculating", Kind::allocation},
    {"An array temporary", Kind::array_temporary},
    {"POS", Kind::shift},
    {"SHIFT ", Kind::shift},
    {"SIZE ", Kind::shift},
    {"LEN ", Kind::shift},
    {"FROMPOS", Kind::shift},
    {"TOPOS", Kind::shift},
};

} // namespace

const KindRule *rule_for(const gimple *statement) {
  if (is_gimple_call(statement) || (flag_trapv && is_gimple_assign(statement)))
    for (const KindRule &rule : rules)
      if (rule.matches(statement))
        return &rule;
  return nullptr;
}

std::optional<Kind> kind_of_ubsan_handler(const gimple *call) {
  tree callee = is_gimple_call(call) ? gimple_call_fndecl(call) : NULL_TREE;
  if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL))
    return std::nullopt;
#define CASE_HANDLER(NAME)                                                                         \
  case BUILT_IN_UBSAN_HANDLE_##NAME:                                                               \
  case BUILT_IN_UBSAN_HANDLE_##NAME##_ABORT
  // clang-format off
  switch (DECL_FUNCTION_CODE(callee)) {
  CASE_HANDLER(ADD_OVERFLOW): CASE_HANDLER(SUB_OVERFLOW): CASE_HANDLER(MUL_OVERFLOW):
  CASE_HANDLER(NEGATE_OVERFLOW):
    return Kind::overflow;
  CASE_HANDLER(DIVREM_OVERFLOW): return Kind::divisor;
  CASE_HANDLER(DYNAMIC_TYPE_CACHE_MISS): return Kind::vptr;
  CASE_HANDLER(FLOAT_CAST_OVERFLOW): return Kind::float_cast;
  CASE_HANDLER(INVALID_BUILTIN): return Kind::builtin;
  CASE_HANDLER(LOAD_INVALID_VALUE): return Kind::invalid_value;
  CASE_HANDLER(NONNULL_ARG): CASE_HANDLER(NONNULL_RETURN_V1): return Kind::nonnull;
  CASE_HANDLER(OUT_OF_BOUNDS): return Kind::bounds;
  CASE_HANDLER(POINTER_OVERFLOW): return Kind::pointer_overflow;
  CASE_HANDLER(SHIFT_OUT_OF_BOUNDS): return Kind::shift;
  CASE_HANDLER(TYPE_MISMATCH_V1): return Kind::null;
  CASE_HANDLER(VLA_BOUND_NOT_POSITIVE): return Kind::vla_bound;
  case BUILT_IN_UBSAN_HANDLE_BUILTIN_UNREACHABLE: case BUILT_IN_UBSAN_HANDLE_MISSING_RETURN:
    return Kind::unreachable;
  default: return std::nullopt;
  }
  // clang-format on
#undef CASE_HANDLER
}

bool is_unreachable_reported() {
  return sanitize_flags_p(SANITIZE_UNREACHABLE);
}

Kind kind_of_fortran_handler(const gimple *call) {
  for (unsigned i = 0; i < std::min(gimple_call_num_args(call), 2U); i++)
    if (const char *message =
            POINTER_TYPE_P(TREE_TYPE(argument(call, i))) ? c_getstr(argument(call, i)) : nullptr)
      for (auto [beginning, kind] : fortran_messages)
        if (std::string_view(message).substr(0, beginning.size()) == beginning)
          return kind;
  return Kind::bounds;
}

bool is_sanitizer_report(const gimple *call) {
  const KindRule *rule = is_gimple_call(call) ? rule_for(call) : nullptr;
  return rule ? rule->removal == Removal::delete_call : kind_of_ubsan_handler(call).has_value();
}

tree unfortified_callee(const gimple *call) {
  for (auto [fortified, plain] : fortified_with_length)
    if (gimple_call_builtin_p(call, fortified))
      return builtin_decl_explicit(plain);
  return NULL_TREE;
}

} // namespace sidecheck
