// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/checks/handler.h"

#include "model/effects/library.h"

namespace sidecheck {
namespace {

using Argument = LibraryFunction::Argument;
using Role = LibraryFunction::Role;

// Whether CALL does not return, yet marks no failure.
bool is_ordinary_departure(const gcall *call, const LibraryFunction *known) {
  if (!known)
    return gimple_call_builtin_p(call, BUILT_IN_UNREACHABLE) ||
           gimple_call_builtin_p(call, BUILT_IN_UNWIND_RESUME);
  return known->role == Role::stops ||
         (known->argument == Argument::exit_status && gimple_call_num_args(call) == 1 &&
          integer_zerop(gimple_call_arg(call, 0)));
}

// Naming `exit` as a handler vouches for all the code that runs as the process ends.
std::optional<Outcome> outcome_of(Role role, const Options &options) {
  switch (role) {
  case Role::aborts:
    return Outcome::ends_process;
  case Role::exits:
    return options.handlers.count("exit") != 0 ? Outcome::ends_process : Outcome::exits;
  case Role::throws:
    return Outcome::leaves;
  case Role::warns:
    return Outcome::returns;
  default:
    return std::nullopt;
  }
}

// Holds the kind and outcome of a function that does not return. No source can spell the name.
constexpr const char *handler_attribute = "sidecheck handler 2";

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

bool is_named_handler(const gimple *statement, const Options &options) {
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
  if (!callee || options.handlers.empty())
    return false;
  if (options.handlers.count(std::string(callee_name(statement))) != 0)
    return true;
  return DECL_ASSEMBLER_NAME_SET_P(callee) &&
         options.handlers.count(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME_RAW(callee))) != 0;
}

std::optional<Handler> as_handler(gimple *statement, const Options &options) {
  auto *call = dyn_cast<gcall *>(statement);
  if (!call || gimple_call_internal_p(call))
    return std::nullopt;
  const LibraryFunction *known = library_function(call);
  // GCC 12 turns this into a report only after the main pass.
  if (gimple_call_builtin_p(call, BUILT_IN_UNREACHABLE) && is_unreachable_reported())
    return Handler{call, Kind::unreachable, Outcome::leaves};
  if (is_ordinary_departure(call, known))
    return std::nullopt;
  bool returns = !gimple_call_noreturn_p(call);
  auto make = [&](Kind kind, Outcome outcome) {
    return Handler{call, kind, returns ? Outcome::returns : outcome};
  };
  if (is_named_handler(call, options))
    return make(Kind::assertion, Outcome::ends_process);
  if (is_trap(call))
    return make(Kind::trap, Outcome::ends_process);
  if (std::optional<Kind> kind = kind_of_ubsan_handler(call))
    return make(*kind, Outcome::ends_process);
  if (std::optional<Outcome> outcome = known ? outcome_of(known->role, options) : std::nullopt)
    return make(known->argument == Argument::fortran_message ? kind_of_fortran_handler(call)
                                                             : known->kind,
                *outcome);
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

} // namespace sidecheck
