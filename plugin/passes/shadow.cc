// SPDX-License-Identifier: GPL-3.0-or-later
// Runs right after GCC's own `asan` pass. The tests are then just those of the plain build, a
// guard's loads get none, and the vectoriser has yet to see the loops.
#include "passes/shadow.h"

#include "emit/alignment.h"
#include "emit/count/counters.h"
#include "emit/marks.h"
#include "emit/outline.h"
#include "emit/removal.h"
#include "emit/shadow-merging.h"
#include "emit/warnings.h"
#include "model/memory/shadow.h"
#include "passes/loops.h"
#include "report/details.h"
#include "report/report.h"
#include "support/quiet-dump.h"
#include "verify/verify.h"

namespace sidecheck {
namespace {

// Past this many tests in a function GCC calls a routine for each, which is far slower.
int &inline_test_limit() {
  return param_asan_instrumentation_with_call_threshold;
}

bool merge_remaining_tests(function *fun, const Options &options, Ledger &ledger) {
  ShadowMergingPlan plan = plan_shadow_merging(fun, options, ledger);
  if (plan.implied.empty() && plan.groups.empty())
    return false;
  const verify::Baseline before;
  remove_checks(plan.implied);
  std::for_each(plan.groups.begin(), plan.groups.end(), emit_shadow_group);
  verify::verify_loops(before, marks_of(plan));
  finish_changes(fun);
  return true;
}

const pass_data shadow_pass_data = {
    GIMPLE_PASS, "sidecheck_shadow", OPTGROUP_LOOP, TV_PLUGIN_RUN, PROP_cfg | PROP_ssa, 0, 0, 0, 0};

class ShadowPass : public gimple_opt_pass {
public:
  explicit ShadowPass(gcc::context *context) : gimple_opt_pass(shadow_pass_data, context) {}

  bool gate(function *fun) override { return has_readable_shadow() && !is_outlined(fun->decl); }

  unsigned execute(function *fun) override {
    Options options = options_for(fun->decl);
    drop_tests_of_counters(options);
    Ledger ledger(fun, options, Stage::shadow);
    if (ledger.verdicts().empty())
      return 0;

    {
      QuietDump quiet;
      loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
    }
    calculate_dominance_info(CDI_DOMINATORS);
    add_details(options, ledger);
    Census census(options, ledger);
    bool changed = place_by_analysis(fun, options, ledger, census);
    changed |= merge_remaining_tests(fun, options, ledger);
    census.note_copies();
    loop_optimizer_finalize();

    if (changed && options.enabled(Step::tune))
      align_loops_of(fun);
    if (changed)
      silence_path_warnings(fun);
    census.count();
    // The copies of loops must not count towards the limit. Writing a routine may reset it.
    if (ledger.verdicts().size() < static_cast<size_t>(inline_test_limit()))
      inline_test_limit() = INT_MAX;
    publish(fun, ledger.verdicts(), options);
    return TODO_cleanup_cfg;
  }
};

} // namespace

void register_shadow_pass(const char *plugin_name) {
  static int users_limit;
  auto start = [](void *, void *) { users_limit = inline_test_limit(); };
  auto end = [](void *, void *) { inline_test_limit() = users_limit; };
  register_callback(plugin_name, PLUGIN_ALL_PASSES_START, start, nullptr);
  register_callback(plugin_name, PLUGIN_ALL_PASSES_END, end, nullptr);
  register_pass_info info = {new ShadowPass(g), "asan", 1, PASS_POS_INSERT_AFTER};
  register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &info);
}

} // namespace sidecheck
