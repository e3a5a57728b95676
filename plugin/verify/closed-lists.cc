// SPDX-License-Identifier: GPL-3.0-or-later
#include "verify/closed-lists.h"

namespace sidecheck::verify {
namespace {

bool has_attribute_like(tree function_decl, std::string_view beginning) {
  for (tree list = DECL_ATTRIBUTES(function_decl); list; list = TREE_CHAIN(list))
    if (std::string_view(IDENTIFIER_POINTER(get_attribute_name(list))).rfind(beginning, 0) == 0)
      return true;
  return false;
}

// One of libm's, which writes at most errno and what its pointers lead to.
bool is_mathematics(const gcall *call) {
  if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL) || gimple_call_num_args(call) == 0)
    return false;
  bool takes_floats = false;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    takes_floats |= FLOAT_TYPE_P(TREE_TYPE(gimple_call_arg(call, i)));
  attr_fnspec specification = gimple_call_fnspec(call);
  return takes_floats && specification.known_p() && !specification.global_memory_written_p();
}

} // namespace

std::string library_name_of(const gimple *call) {
  constexpr std::string_view prefix = "__builtin_";
  std::string_view name = IDENTIFIER_POINTER(DECL_NAME(gimple_call_fndecl(call)));
  return std::string(name.rfind(prefix, 0) == 0 ? name.substr(prefix.size()) : name);
}

bool is_sanitizer_test(const gimple *statement) {
  for (internal_fn test : {IFN_ASAN_CHECK, IFN_UBSAN_BOUNDS, IFN_UBSAN_NULL, IFN_UBSAN_OBJECT_SIZE,
                           IFN_UBSAN_PTR, IFN_UBSAN_VPTR})
    if (gimple_call_internal_p(statement, test))
      return true;
  return false;
}

bool is_checked_arithmetic(const gimple *statement) {
  for (internal_fn operation : {IFN_UBSAN_CHECK_ADD, IFN_UBSAN_CHECK_SUB, IFN_UBSAN_CHECK_MUL})
    if (gimple_call_internal_p(statement, operation))
      return true;
  if (!is_gimple_assign(statement))
    return false;
  tree type = TREE_TYPE(gimple_assign_lhs(statement));
  tree_code code = gimple_assign_rhs_code(statement);
  return ANY_INTEGRAL_TYPE_P(type) && TYPE_OVERFLOW_TRAPS(type) &&
         (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR || code == NEGATE_EXPR ||
          code == ABS_EXPR);
}

bool is_generated(tree function_decl) {
  return has_attribute_like(function_decl, "sidecheck outlined");
}

bool only_computes(const gcall *call) {
  if (is_checked_arithmetic(call) || gimple_call_noreturn_p(call))
    return false;
  if ((gimple_call_flags(call) & (ECF_CONST | ECF_PURE)) != 0 || is_observable_checkpoint(call))
    return true;
  for (built_in_function hint : {BUILT_IN_ASSUME_ALIGNED, BUILT_IN_PREFETCH})
    if (gimple_call_builtin_p(call, hint))
      return true;
  return gimple_call_internal_p(call, IFN_LAUNDER);
}

std::optional<std::vector<tree>> destinations_of(const gcall *call) {
  for (built_in_function copy :
       {BUILT_IN_MEMCPY, BUILT_IN_MEMMOVE, BUILT_IN_MEMPCPY, BUILT_IN_MEMSET, BUILT_IN_STPCPY,
        BUILT_IN_STPNCPY, BUILT_IN_STRCAT, BUILT_IN_STRCPY, BUILT_IN_STRNCPY})
    if (gimple_call_builtin_p(call, copy))
      return std::vector<tree>{gimple_call_arg(call, 0)};
  if (!is_mathematics(call))
    return std::nullopt;
  std::vector<tree> pointers;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))))
      pointers.push_back(gimple_call_arg(call, i));
  return pointers;
}

bool is_summarised(const gcall *call) {
  tree callee = gimple_call_fndecl(call);
  return callee && has_attribute_like(callee, "sidecheck summary");
}

bool is_fence(gimple *statement) {
  if (gimple_clobber_p(statement) || gimple_call_builtin_p(statement, BUILT_IN_UNREACHABLE))
    return false;
  if (is_a<gasm *>(statement) || is_a<greturn *>(statement) || is_a<gresx *>(statement) ||
      gimple_has_volatile_ops(statement))
    return true;
  auto *call = dyn_cast<gcall *>(statement);
  if (call && is_summarised(call))
    return gimple_call_noreturn_p(call);
  // Some releases do not mark the target's intrinsics `nothrow`.
  if (call && gimple_call_builtin_p(call, BUILT_IN_MD))
    return !only_computes(call);
  // A later pass makes a sanitizer's report settle the jobs before it.
  return stmt_could_throw_p(cfun, statement) ||
         (call && !only_computes(call) && !destinations_of(call) && !is_sanitizer_test(call) &&
          !is_checked_arithmetic(call));
}

} // namespace sidecheck::verify
