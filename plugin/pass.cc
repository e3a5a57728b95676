// SPDX-License-Identifier: GPL-3.0-or-later
// The main pass runs right after inlining and FRE: accessors have become plain branches, and jump
// threading has not yet copied them.
#include "pass.h"

#include "options.h"
#include "plan/ledger.h"
#include "report/report.h"

namespace sidecheck {
namespace {

const pass_data main_pass_data = {
    GIMPLE_PASS, "sidecheck", OPTGROUP_LOOP, TV_PLUGIN_RUN, PROP_cfg | PROP_ssa, 0, 0, 0, 0};

class MainPass : public gimple_opt_pass {
public:
  explicit MainPass(gcc::context *context) : gimple_opt_pass(main_pass_data, context) {}

  unsigned execute(function *fun) override {
    Options options = options_for(fun->decl);
    if (options.mode == Mode::off)
      return 0;
    Ledger ledger(fun, options);
    if (ledger.verdicts().empty())
      return 0;

    // Each step starts and ends with dominators, loops (with preheaders) and SSA form up to date.
    loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
    calculate_dominance_info(CDI_DOMINATORS);
    loop_optimizer_finalize();

    publish(fun, ledger.verdicts(), options);
    return TODO_cleanup_cfg;
  }
};

} // namespace

void register_main_pass(const char *plugin_name) {
  register_pass_info info = {new MainPass(g), "threadfull", 1, PASS_POS_INSERT_BEFORE};
  register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &info);
}

} // namespace sidecheck
