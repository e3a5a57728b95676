// SPDX-License-Identifier: GPL-3.0-or-later
#include "passes/behind.h"

#include "emit/behind/emit.h"
#include "emit/behind/settle.h"
#include "model/memory/dereferenceability.h"
#include "model/slices/candidates.h"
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

unsigned settle_late_failure_paths(function *fun) {
  bool changed = behind::settle_failure_paths();
  changed |=
      optimize > 0 && behind::is_enabled(options_for(fun->decl)) && behind::settle_before_jumps();
  return changed ? TODO_update_ssa_only_virtuals | TODO_cleanup_cfg : 0;
}

} // namespace sidecheck
