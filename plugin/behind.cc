// SPDX-License-Identifier: GPL-3.0-or-later
#include "behind.h"

#include "emit/behind/emit.h"
#include "emit/behind/settle.h"
#include "model/behind/footprint.h"
#include "model/behind/sieve.h"
#include "model/behind/summary.h"
#include "model/referents.h"
#include "summary-pass.h"

namespace sidecheck {
namespace behind {
namespace {

bool is_supported() {
  // AddressSanitizer's reports would overtake a failed check, and ThreadSanitizer's be false.
  return POINTER_SIZE == 64 && targetm.have_tls && !sanitizes_memory();
}

bool is_enabled(const Options &options) {
  return options.mode >= Mode::fenced && options.enabled(Step::behind) && is_supported();
}

bool has_abnormal_edges() {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (edge onward : block->succs)
      if (onward->flags & EDGE_ABNORMAL)
        return true;
  return cfun->calls_setjmp || cfun->has_nonlocal_label;
}

void dump_plan(const BehindPlan &plan) {
  for (const Job &job : plan.jobs) {
    const Predicate &predicate = job.predicate;
    fprintf(dump_file,
            "behind: %s job from block %d over %zu blocks: %zu checks, %zu guards, %.0f cycles, "
            "beside %.0f of work\n",
            job.is_prompt() ? "prompt" : "cheap", predicate.region.head->index,
            predicate.region.blocks.size(), predicate.checks.size(), predicate.guards.size(),
            job.cycles, job.window.cycles);
    auto show = [](const char *role, gimple *statement) {
      fprintf(dump_file, "  %s: ", role);
      print_gimple_stmt(dump_file, statement, 0);
    };
    for (tree operand : predicate.operands) {
      fprintf(dump_file, "  by value: ");
      print_generic_stmt(dump_file, operand);
    }
    for (gimple *statement : predicate.recomputed)
      show("recomputed", statement);
    for (const Stage &stage : job.stages)
      show("stage", stage.loop ? static_cast<gimple *>(stage.test) : stage.call);
    if (job.head_start)
      fprintf(dump_file, "  sent %.0f cycles early, after %zu overlap tests\n",
              job.head_start->cycles, job.head_start->tests.size());
    for (const EagerRead &copy : job.copies)
      show("eager", copy.access.statement);
    for (const LazyRead &read : job.reads)
      show("lazy", read.access.statement);
    for (const Join &join : job.window.joins)
      if (join.cause)
        show(join.tests.empty() ? "join for" : "overlap test for", join.cause);
  }
}

void set_summary(cgraph_node *node, const Effects &summary) {
  // The list may be shared with the function that this one was split from.
  tree &attributes = DECL_ATTRIBUTES(node->decl);
  if (summary_of(node->decl))
    attributes = remove_attribute(summary_attribute_name, copy_list(attributes));
  // That a function is a fence needs no saying, unless a failure path may end in it.
  if (!summary.is_fence || (TREE_THIS_VOLATILE(node->decl) && !summary.reads.anything))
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

// Starts from the best case, and takes back what the bodies contradict until nothing changes.
void summarise_cycle(const std::vector<cgraph_node *> &cycle) {
  bool is_recursive = cycle.size() > 1;
  for (cgraph_edge *call = cycle[0]->callees; call; call = call->next_callee)
    is_recursive |= call->callee->ultimate_alias_target() == cycle[0];
  Effects best;
  best.is_recursive = best.is_unbounded = true;
  std::vector<Effects> summaries(cycle.size(), best);
  if (is_recursive)
    for (cgraph_node *node : cycle)
      set_summary(node, best);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (size_t i = 0; i < cycle.size(); i++) {
      push_cfun(cycle[i]->get_fun());
      Effects summary = summarise(options_for(cycle[i]->decl), is_recursive);
      record_footprints(summary);
      pop_cfun();
      if (is_recursive)
        has_changed |= summaries[i].absorb(summary);
      set_summary(cycle[i], is_recursive ? summaries[i] : summary);
    }
  }
}

void summarise_functions() {
  if (!is_supported() || !command_line_options().enabled(Step::behind))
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

const pass_data settle_pass_data = {
    GIMPLE_PASS, "sidecheck_settle", OPTGROUP_NONE, TV_PLUGIN_RUN, PROP_ssa, 0, 0, 0, 0};

class SettlePass : public gimple_opt_pass {
public:
  explicit SettlePass(gcc::context *context) : gimple_opt_pass(settle_pass_data, context) {}

  unsigned execute(function *fun) override {
    bool has_changed = settle_failure_paths();
    has_changed |= optimize > 0 && is_enabled(options_for(fun->decl)) && settle_before_jumps();
    return has_changed ? TODO_update_ssa_only_virtuals | TODO_cleanup_cfg : 0;
  }
};

} // namespace
} // namespace behind

bool place_behind(const Options &options, Ledger &ledger) {
  if (!behind::is_enabled(options) || behind::has_abnormal_edges())
    return false;
  std::vector<Check> open = ledger.open_checks();
  std::vector<Check> seeds = options.mode == Mode::relaxed ? open : behind::possibly_costly(open);
  if (seeds.empty())
    return false;
  scev_initialize();
  behind::Survey survey(options);
  behind::BehindPlan plan = behind::plan_behind(survey, open, seeds, ledger);
  scev_finalize();
  if (plan.jobs.empty())
    return false;
  if (dump_file)
    behind::dump_plan(plan);
  behind::emit_behind(plan);
  return true;
}

void register_behind_passes(const char *plugin_name) {
  register_pass_info passes[] = {
      {new SummaryPass("sidecheck_summary", OPTGROUP_NONE, behind::summarise_functions),
       "sidecheck_discount", 1, PASS_POS_INSERT_AFTER},
      {new behind::SettlePass(g), "sanopt", 1, PASS_POS_INSERT_AFTER},
  };
  for (register_pass_info &pass : passes)
    register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
}

} // namespace sidecheck
