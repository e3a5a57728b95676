// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/checks/handler.h"

namespace sidecheck {
namespace {

struct KnownHandler {
  std::string_view prefix;
  Kind kind;
  Outcome outcome; // For a function that GCC knows not to return.
};

constexpr KnownHandler known_handlers[] = {
    {"__assert_fail", Kind::assertion, Outcome::ends_process},
    {"__assert_perror_fail", Kind::assertion, Outcome::ends_process},
    {"__glibcxx_assert_fail", Kind::library, Outcome::ends_process},

    {"_gfortran_os_error", Kind::other, Outcome::ends_process},
    {"_gfortran_error_stop", Kind::assertion, Outcome::ends_process},

    {"__throw_out_of_range", Kind::bounds, Outcome::leaves},
    {"__throw_", Kind::exception, Outcome::leaves},
    {"__cxa_throw", Kind::exception, Outcome::leaves},
    {"handle_contract_violation", Kind::contract, Outcome::leaves},
    {"__tu_has_violation", Kind::contract, Outcome::leaves},
    {"__tu_terminate_wrapper", Kind::contract, Outcome::ends_process},
};

bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

bool is_named_handler(const gcall *call, const Options &options) {
  tree callee = gimple_call_fndecl(call);
  if (!callee || options.handlers.empty())
    return false;
  if (options.handlers.count(std::string(callee_name(call))) != 0)
    return true;
  return DECL_ASSEMBLER_NAME_SET_P(callee) &&
         options.handlers.count(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME_RAW(callee))) != 0;
}

bool is_exit(const gcall *call) {
  return gimple_call_builtin_p(call, BUILT_IN_EXIT) ||
         gimple_call_builtin_p(call, BUILT_IN__EXIT) ||
         gimple_call_builtin_p(call, BUILT_IN__EXIT2);
}

// Calls that do not return, yet mark no failure.
bool is_ordinary_departure(const gcall *call) {
  if (gimple_call_builtin_p(call, BUILT_IN_UNREACHABLE) ||
      gimple_call_builtin_p(call, BUILT_IN_UNWIND_RESUME) ||
      starts_with(callee_name(call), "_gfortran_stop_string"))
    return true;
  return is_exit(call) && integer_zerop(gimple_call_arg(call, 0));
}

// Such as the one with which std::endl widens its character.
bool is_standard_virtual_call(const gcall *call) {
  tree target = gimple_call_fn(call);
  if (!virtual_method_call_p(target) || !in_system_header_at(gimple_location(call)))
    return false;
  tree scope = TYPE_CONTEXT(obj_type_ref_class(target));
  return scope && TREE_CODE(scope) == NAMESPACE_DECL && DECL_NAME(scope) &&
         id_equal(DECL_NAME(scope), "std");
}

bool is_defined_here(tree function_decl) {
  const cgraph_node *node = cgraph_node::get(function_decl);
  return !DECL_EXTERNAL(function_decl) || (node && node->in_other_partition);
}

// A template that is instantiated here may call the program back, as std::function does.
bool is_library_code(gcall *call) {
  tree callee = gimple_call_fndecl(call);
  return DECL_IN_SYSTEM_HEADER(callee) && (!is_defined_here(callee) || gimple_call_nothrow_p(call));
}

// Holds the kind and outcome of a function that does not return. No source can spell the name.
constexpr const char *handler_attribute = "sidecheck handler";

std::optional<Handler> as_labelled_handler(gcall *call) {
  tree callee = gimple_call_fndecl(call);
  tree label = callee ? lookup_attribute(handler_attribute, DECL_ATTRIBUTES(callee)) : NULL_TREE;
  if (!label)
    return std::nullopt;
  tree kind = TREE_VALUE(label), outcome = TREE_CHAIN(kind);
  return Handler{call, static_cast<Kind>(tree_to_shwi(TREE_VALUE(kind))),
                 static_cast<Outcome>(tree_to_shwi(TREE_VALUE(outcome)))};
}

} // namespace

bool may_divert(gimple *statement, const Options &options) {
  auto *call = dyn_cast<gcall *>(statement);
  if (!call || gimple_call_internal_p(call) || is_named_handler(call, options))
    return false;
  tree callee = gimple_call_fndecl(call);
  if (!callee)
    return !is_standard_virtual_call(call);
  return !fndecl_built_in_p(callee) && !is_library_code(call) &&
         !starts_with(callee_name(call), "_gfortran_") &&
         !(gimple_call_nothrow_p(call) && !gimple_vdef(call));
}

std::optional<Handler> as_handler(gimple *statement, const Options &options) {
  auto *call = dyn_cast<gcall *>(statement);
  if (!call || gimple_call_internal_p(call) || is_ordinary_departure(call))
    return std::nullopt;
  bool returns = !gimple_call_noreturn_p(call);
  if (is_named_handler(call, options))
    return Handler{call, Kind::assertion, returns ? Outcome::returns : Outcome::ends_process};
  if (gimple_call_builtin_p(call, BUILT_IN_TRAP))
    return Handler{call, Kind::trap, Outcome::ends_process};
  if (gimple_call_builtin_p(call, BUILT_IN_ABORT) || is_exit(call))
    return Handler{call, Kind::assertion, Outcome::ends_process};
  if (std::optional<Kind> kind = kind_of_ubsan_handler(call))
    return Handler{call, *kind, returns ? Outcome::returns : Outcome::ends_process};
  std::string_view name = callee_name(call);
  if (name == "_gfortran_runtime_error" || name == "_gfortran_runtime_error_at" ||
      name == "_gfortran_runtime_warning_at")
    return Handler{call, kind_of_fortran_handler(call),
                   returns ? Outcome::returns : Outcome::ends_process};
  for (const KnownHandler &known : known_handlers)
    if (starts_with(name, known.prefix) && !is_replaced_handler(call))
      return Handler{call, known.kind, returns ? Outcome::returns : known.outcome};
  if (!returns)
    return as_labelled_handler(call).value_or(Handler{call, Kind::other, Outcome::leaves});
  tree callee = gimple_call_fndecl(call);
  if (callee && lookup_attribute("cold", DECL_ATTRIBUTES(callee)))
    return Handler{call, Kind::other, Outcome::returns};
  return std::nullopt;
}

tree label_of(const Handler &handler) {
  auto cons = [](auto value, tree rest) {
    return tree_cons(NULL_TREE, build_int_cst(integer_type_node, static_cast<int>(value)), rest);
  };
  return build_tree_list(get_identifier(handler_attribute),
                         cons(handler.kind, cons(handler.outcome, NULL_TREE)));
}

std::string_view callee_name(const gimple *call) {
  tree callee = gimple_call_fndecl(call);
  std::string_view name = callee && DECL_NAME(callee) ? IDENTIFIER_POINTER(DECL_NAME(callee)) : "";
  return name.substr(0, name.find('.'));
}

bool is_replaced_handler(const gimple *call) {
  std::string_view name = callee_name(call);
  tree callee = gimple_call_fndecl(call);
  return (starts_with(name, "__assert_") || name == "__glibcxx_assert_fail") &&
         is_defined_here(callee) && !DECL_DECLARED_INLINE_P(callee);
}

bool is_contract_termination(const gimple *call) {
  return is_gimple_call(call) && callee_name(call) == "__tu_terminate_wrapper";
}

} // namespace sidecheck
