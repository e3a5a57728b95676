// SPDX-License-Identifier: GPL-3.0-or-later
//
//     assert(m.isUnitary());      =>      assert(isUnitary.private.0(&m));
//
// A check within a callee of a predicate must hand its failure back to the thread that owns it. The
// linker may replace an inline function or template by a copy from a file that was built without
// Sidecheck, whose checks do not. So the predicate gets copies that are local to this file.
#include "passes/summaries.h"

#include "model/cfg/operands.h"
#include "model/checks/check.h"
#include "model/effects/effects.h"
#include "passes/behind.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr size_t max_functions = 16;

// The calls whose results lead to the condition of CHECK in a few steps.
std::vector<gimple *> calls_tested_by(const Check &check) {
  constexpr size_t max_names = 8;
  std::vector<gimple *> calls;
  std::vector<tree> names = operands_of(check.statement);
  for (size_t next = 0; next < std::min(names.size(), max_names); next++) {
    gimple *definition = SSA_NAME_DEF_STMT(names[next]);
    if (is_gimple_call(definition) && has_single_use(names[next]))
      calls.push_back(definition);
    if (gimple_bb(definition) && !gimple_vuse(definition))
      for (tree name : operands_of(definition))
        names.push_back(name);
  }
  return calls;
}

bool is_shared_between_files(cgraph_node *node) {
  return DECL_COMDAT(node->decl) || node->get_comdat_group();
}

// The shared functions that a call to ROOT may run, if copies could let it go behind: they hold a
// check and a loop, and call no unknown code. Otherwise none.
std::vector<cgraph_node *> functions_to_copy(cgraph_node *root, const Options &options) {
  std::vector<cgraph_node *> found = {root};
  bool has_check = false, repeats = false;
  for (size_t next = 0; next < found.size(); next++) {
    cgraph_node *node = found[next];
    if (found.size() > max_functions || !node->has_gimple_body_p() ||
        !tree_versionable_function_p(node->decl) || !gimple_in_ssa_p(node->get_fun()))
      return {};
    push_cfun(node->get_fun());
    has_check |= !find_checks(cfun, options).empty();
    repeats |= number_of_loops(cfun) > 1;
    bool is_known = !node->indirect_calls;
    for (cgraph_edge *call = node->callees; call; call = call->next_callee) {
      cgraph_node *callee = call->callee->ultimate_alias_target();
      repeats |= callee == node;
      if (!callee->definition)
        is_known &= !effects_of(call->call_stmt).may_divert;
      else if (is_shared_between_files(callee) && !has(found, callee))
        found.push_back(callee);
    }
    pop_cfun();
    if (!is_known)
      return {};
  }
  return has_check && repeats ? found : std::vector<cgraph_node *>();
}

class PrivateCopies {
public:
  // Makes CALL, which is part of a predicate, go to a private copy if that is of use.
  void offer(cgraph_edge *call, const Options &options) {
    cgraph_node *callee = call->callee->ultimate_alias_target();
    if (!is_shared_between_files(callee))
      return;
    if (examined_.insert(callee).second)
      copy(functions_to_copy(callee, options));
    redirect(call);
  }

private:
  void copy(const std::vector<cgraph_node *> &originals) {
    std::vector<cgraph_node *> made;
    for (cgraph_node *original : originals)
      if (copies_.count(original) == 0)
        made.push_back(copies_[original] = original->create_version_clone_with_body(
                           vNULL, nullptr, nullptr, nullptr, nullptr, "private"));
    for (cgraph_node *node : made)
      for (cgraph_edge *call = node->callees; call; call = call->next_callee)
        redirect(call);
  }

  void redirect(cgraph_edge *call) const {
    auto found = copies_.find(call->callee->ultimate_alias_target());
    if (found == copies_.end())
      return;
    call->redirect_callee(found->second);
    gimple_call_set_fndecl(call->call_stmt, found->second->decl);
  }

  std::unordered_set<cgraph_node *> examined_;
  std::unordered_map<cgraph_node *, cgraph_node *> copies_;
};

std::vector<cgraph_edge *> calls_in_predicates(cgraph_node *node, const Options &options) {
  std::vector<cgraph_edge *> calls;
  push_cfun(node->get_fun());
  for (const Check &check : find_checks(cfun, options))
    if (check.is_branch() && check.outcome == Outcome::ends_process)
      for (gimple *statement : calls_tested_by(check))
        if (cgraph_edge *call = node->get_edge(statement); call && call->callee)
          calls.push_back(call);
  pop_cfun();
  return calls;
}

} // namespace

unsigned make_private_copies() {
  if (!can_go_behind() || seen_error())
    return 0;
  std::vector<cgraph_node *> callers;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node)
  if (opt_for_fn(node->decl, optimize) > 0 && !opt_for_fn(node->decl, optimize_size) &&
      !opt_for_fn(node->decl, optimize_debug) && gimple_in_ssa_p(node->get_fun()))
    callers.push_back(node);
  PrivateCopies copies;
  for (cgraph_node *caller : callers)
    if (Options options = options_for(caller->decl);
        options.mode >= Mode::fenced && options.enabled(Step::behind))
      for (cgraph_edge *call : calls_in_predicates(caller, options))
        copies.offer(call, options);
  return TODO_remove_functions;
}

} // namespace sidecheck
