// SPDX-License-Identifier: GPL-3.0-or-later
// The main pass runs right after inlining and FRE: accessors have become plain branches, and jump
// threading has not yet copied them.
//
// Under AddressSanitizer it waits until GCC's `asan` pass has run. Any change before that could
// make GCC move, split or delete an access that has no test yet, and so alter a report.
#include "passes/main.h"

#include "emit/alignment.h"
#include "emit/arithmetic.h"
#include "emit/outline.h"
#include "emit/profile.h"
#include "emit/warnings.h"
#include "model/memory/shadow.h"
#include "options/options.h"
#include "passes/behind.h"
#include "passes/followers.h"
#include "passes/loops.h"
#include "passes/shadow.h"
#include "plan/ledger.h"
#include "report/details.h"
#include "report/report.h"
#include "support/quiet-dump.h"

namespace sidecheck {
namespace {

const pass_data main_pass_data = {
    GIMPLE_PASS, "sidecheck", OPTGROUP_LOOP, TV_PLUGIN_RUN, PROP_cfg | PROP_ssa, 0, 0, 0, 0};
const pass_data shadow_pass_data = {
    GIMPLE_PASS, "sidecheck_shadow", OPTGROUP_LOOP, TV_PLUGIN_RUN, PROP_cfg | PROP_ssa, 0, 0, 0, 0};

class MainPass : public gimple_opt_pass {
public:
  MainPass(gcc::context *context, bool is_late)
      : gimple_opt_pass(is_late ? shadow_pass_data : main_pass_data, context), is_late_(is_late),
        // GCC has already moved invariants out of loops then, and would not again before it
        // vectorises.
        followers_(is_late ? chain({make_pass_lim(context)}) : nullptr) {}

  bool gate(function *fun) override {
    return is_late_ == (gets_shadow_tests() && !is_outlined(fun->decl));
  }

  unsigned execute(function *fun) override {
    sub = nullptr;
    if (is_outlined(fun->decl)) {
      let_go_of_obstack();
      if (command_line_options().enabled(Step::tune))
        align_loops_of(fun);
      return 0;
    }
    Options options = options_for(fun->decl);
    Ledger ledger(fun, options);
    if (ledger.verdicts().empty()) {
      Census(options, ledger).count();
      return 0;
    }

    // Each step starts and ends with dominators, loops (with preheaders) and SSA form up to date.
    {
      QuietDump quiet;
      expect_to_pass(fun, ledger.open_checks());
      loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
    }
    calculate_dominance_info(CDI_DOMINATORS);
    add_details(options, ledger);
    Census census(options, ledger);
    bool changed = place_by_analysis(fun, options, ledger, census);
    changed |= merge_shadow_tests(fun, options, ledger);
    census.note_copies();
    changed |= place_behind(options, ledger, census);
    if (changed)
      keep_reports_in_place(fun);
    loop_optimizer_finalize();

    if (changed && options.enabled(Step::tune))
      align_loops_of(fun);
    if (changed)
      silence_path_warnings(fun);
    sub = changed ? as_followers(followers_) : nullptr;
    changed |= census.count();
    keep_shadow_tests_inline(ledger);
    publish(fun, ledger.verdicts(), options);
    return TODO_cleanup_cfg | (changed ? TODO_update_address_taken | TODO_rebuild_alias : 0);
  }

private:
  bool is_late_;
  opt_pass *followers_;
};

} // namespace

void register_main_pass(const char *plugin_name) {
  register_pass_info passes[] = {
      {new MainPass(g, false), "threadfull", 1, PASS_POS_INSERT_BEFORE},
      {new MainPass(g, true), "asan", 1, PASS_POS_INSERT_AFTER},
  };
  for (register_pass_info &pass : passes)
    register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
}

} // namespace sidecheck
