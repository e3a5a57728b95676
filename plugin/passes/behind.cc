// SPDX-License-Identifier: GPL-3.0-or-later
#include "passes/behind.h"

#include "emit/behind/emit.h"
#include "emit/behind/settle.h"
#include "model/memory/dereferenceability.h"
#include "model/slices/candidates.h"
#include "passes/summaries.h"
#include "support/containers.h"

namespace sidecheck {
namespace behind {
namespace {

bool is_enabled(const Options &options) {
  return options.mode >= Mode::fenced && options.enabled(Step::behind) && can_go_behind();
}

bool has_abnormal_edges() {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (edge onward : block->succs)
      if (onward->flags & EDGE_ABNORMAL)
        return true;
  return cfun->calls_setjmp || cfun->has_nonlocal_label;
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

bool can_go_behind() {
  // AddressSanitizer's reports would overtake a failed check, and ThreadSanitizer's be false.
  return POINTER_SIZE == 64 && targetm.have_tls && !sanitizes_memory();
}

bool place_behind(const Options &options, Ledger &ledger, Census &census) {
  if (!behind::is_enabled(options) || behind::has_abnormal_edges())
    return false;
  std::vector<Check> open = ledger.open_checks();
  erase_if(open, [](const Check &check) { return !check.is_like_branch(); });
  std::vector<Check> seeds = options.mode == Mode::relaxed ? open : behind::possibly_costly(open);
  if (seeds.empty())
    return false;
  scev_initialize();
  behind::FunctionInfo info(options);
  behind::BehindPlan plan = behind::plan_behind(info, open, seeds, ledger);
  scev_finalize();
  if (plan.jobs.empty())
    return false;
  if (dump_file)
    plan.print(dump_file);
  census.note_jobs(plan);
  behind::emit_behind(plan);
  return true;
}

void register_behind_passes(const char *plugin_name) {
  register_summary_passes(plugin_name);
  register_pass_info info = {new behind::SettlePass(g), "sanopt", 1, PASS_POS_INSERT_AFTER};
  register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &info);
}

} // namespace sidecheck
