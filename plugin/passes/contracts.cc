// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a C++26 contract look like any other check. GCC emits
//
//     if (!predicate) {                  located at the function's closing brace
//       handle_contract_violation(...);  but for quick_enforce
//       __tu_terminate_wrapper();        but for observe; not declared noreturn
//     }
//
// The test is given the contract's own location, and the wrapper becomes the end of its path.
#include "model/cfg/blocks.h"
#include "model/checks/check.h"
#include "model/effects/library.h"
#include "options/options.h"
#include "passes/prepare.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

// A contract as parsed. The front end puts its test into the same slot.
struct Contract {
  tree function_decl;
  tree *slot;
  location_t location, closing_brace;
};

// Of the functions being finished: instantiating a template may finish one within another.
std::vector<Contract> contracts;

} // namespace

void note_contracts(tree function_decl) {
  if (!contracts_are_enabled())
    return;
  auto note = [](tree *slot, int * /*walk_subtrees*/, void *decl) {
    if (is_contract(*slot))
      contracts.push_back({static_cast<tree>(decl), slot, EXPR_LOCATION(*slot), input_location});
    return NULL_TREE;
  };
  walk_tree_without_duplicates(&DECL_SAVED_TREE(function_decl), note, function_decl);
}

void locate_contracts(tree function_decl) {
  auto relocate = [](tree *node, int * /*walk_subtrees*/, void *data) {
    const auto *contract = static_cast<const Contract *>(data);
    if (EXPR_HAS_LOCATION(*node) && EXPR_LOCATION(*node) == contract->closing_brace)
      SET_EXPR_LOCATION(*node, contract->location);
    return NULL_TREE;
  };
  for (; !contracts.empty() && contracts.back().function_decl == function_decl;
       contracts.pop_back())
    walk_tree_without_duplicates(contracts.back().slot, relocate, &contracts.back());
}

// GCC hides that the wrapper does not return because the linker may replace an inline function with
// a copy whose contracts are ignored: callers must not rely on them. So this runs after the
// interprocedural passes, and keeps callers that are compiled later from learning anything.
unsigned end_contract_failures(function *fun) {
  std::vector<gimple *> calls = statements_in(fun);
  erase_if(calls, std::not_fn(is_contract_termination));
  if (calls.empty() || options_for(fun->decl).mode == Mode::off)
    return 0;
  for (gimple *call : calls) {
    gimple_call_set_fntype(as_a<gcall *>(call),
                           build_qualified_type(gimple_call_fntype(call), TYPE_QUAL_VOLATILE));
    fixup_noreturn_call(call);
  }
  if (!decl_binds_to_current_def_p(fun->decl))
    DECL_ATTRIBUTES(fun->decl) =
        tree_cons(get_identifier("noipa"), NULL_TREE, DECL_ATTRIBUTES(fun->decl));
  return TODO_cleanup_cfg;
}

} // namespace sidecheck
