// SPDX-License-Identifier: GPL-3.0-or-later
#include "passes/summaries.h"

#include "model/effects/recursion.h"
#include "model/effects/summary.h"
#include "model/memory/footprint.h"
#include "passes/behind.h"

namespace sidecheck {
namespace {

void set_summary(cgraph_node *node, const Effects &summary) {
  // The list may be shared with the function that this one was split from.
  tree &attributes = DECL_ATTRIBUTES(node->decl);
  if (summary_of(node->decl))
    attributes = remove_attribute(summary_attribute_name, copy_list(attributes));
  // A function without a summary may do anything.
  if (!summary.may_divert)
    attributes = chainon(summary_attribute(summary), attributes);
  ipa_ref *alias;
  FOR_EACH_ALIAS(node, alias) {
    auto *other = as_a<cgraph_node *>(alias->referring);
    if (other->get_availability() > AVAIL_INTERPOSABLE)
      set_summary(other, summary);
  }
}

// A summary costs its function a call in each failure path.
bool may_be_called(cgraph_node *node) {
  return node->callers || node->has_aliases_p() || (flag_generate_lto && TREE_PUBLIC(node->decl));
}

// In C an inline body may stand beside an external definition that does something else.
bool can_summarise(cgraph_node *node) {
  return node->has_gimple_body_p() && !node->inlined_to && may_be_called(node) &&
         (!DECL_EXTERNAL(node->decl) || DECL_COMDAT(node->decl)) &&
         node->get_availability() > AVAIL_INTERPOSABLE && opt_for_fn(node->decl, optimize) > 0 &&
         gimple_in_ssa_p(node->get_fun());
}

void record_footprints() {
  loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  calculate_dominance_info(CDI_DOMINATORS);
  if (tree attribute = behind::footprints_attribute(options_for(cfun->decl)))
    DECL_ATTRIBUTES(cfun->decl) = chainon(attribute, DECL_ATTRIBUTES(cfun->decl));
  loop_optimizer_finalize();
  free_dominance_info(CDI_DOMINATORS);
}

// Starts from the best case, and takes back what the bodies contradict until nothing changes.
void summarise_cycle(const std::vector<cgraph_node *> &cycle) {
  bool is_recursive = cycle.size() > 1;
  for (cgraph_edge *call = cycle[0]->callees; call; call = call->next_callee)
    is_recursive |= call->callee->ultimate_alias_target() == cycle[0];
  Effects best = Effects::none();
  best.is_recursive = best.is_unbounded = true;
  std::vector<Effects> summaries(cycle.size(), best);
  if (is_recursive)
    for (cgraph_node *node : cycle)
      set_summary(node, best);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (size_t i = 0; i < cycle.size(); i++) {
      push_cfun(cycle[i]->get_fun());
      Effects summary = behind::summarise(options_for(cycle[i]->decl), is_recursive);
      if (behind::may_have_footprints(summary))
        record_footprints();
      pop_cfun();
      if (is_recursive)
        has_changed |= summaries[i].absorb(summary);
      set_summary(cycle[i], is_recursive ? summaries[i] : summary);
    }
  }
}

bool refers_to_thread_local(cgraph_node *node) {
  ipa_ref *reference;
  for (unsigned i = 0; node->iterate_reference(i, reference); i++)
    if (tree decl = reference->referred->decl; VAR_P(decl) && DECL_THREAD_LOCAL_P(decl))
      return true;
  return false;
}

} // namespace

void summarise_functions() {
  if (!can_go_behind() || !command_line_options().enabled(Step::behind))
    return;
  std::vector<cgraph_node *> callees_first(symtab->cgraph_count);
  callees_first.resize(ipa_reduced_postorder(callees_first.data(), true, nullptr));
  for (cgraph_node *leader : callees_first) {
    std::vector<cgraph_node *> cycle;
    vec<cgraph_node *> members = ipa_get_nodes_in_cycle(leader);
    for (cgraph_node *node : members)
      if (can_summarise(node))
        cycle.push_back(node);
    members.release();
    if (!cycle.empty())
      summarise_cycle(cycle);
  }
  ipa_free_postorder_info();
}

void bind_clones_to_threads() {
  std::vector<cgraph_node *> bound;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION(node)
  if (node->clone_of && refers_to_thread_local(node))
    bound.push_back(node);
  while (!bound.empty()) {
    node = bound.back();
    bound.pop_back();
    std::optional<Effects> summary = summary_of(node->decl);
    if (!summary || summary->is_thread_bound)
      continue;
    summary->is_thread_bound = true;
    set_summary(node, *summary);
    for (cgraph_edge *call : node->collect_callers())
      bound.push_back(call->caller);
  }
}

void mark_non_recursive_functions() {
  for (cgraph_node *node : find_non_recursive_functions())
    DECL_ATTRIBUTES(node->decl) = tree_cons(get_identifier(non_recursive_attribute_name), NULL_TREE,
                                            DECL_ATTRIBUTES(node->decl));
}

} // namespace sidecheck
