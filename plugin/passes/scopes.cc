// SPDX-License-Identifier: GPL-3.0-or-later
// Frees variables of AddressSanitizer's marks, as emit/scopes.h describes, and has GCC optimise the
// function again. That must wait for GCC's `asan` pass: any sooner, the accesses that fill such a
// variable would be split, moved or deleted before they got their tests.
#include "passes/scopes.h"

#include "emit/arithmetic.h"
#include "emit/scopes.h"
#include "emit/warnings.h"
#include "passes/followers.h"
#include "plan/proof.h"
#include "report/details.h"
#include "report/report.h"

namespace sidecheck {
namespace {

// A variable may hold the address of another, which is confined only once the first is in
// registers.
constexpr int scope_rounds = 4;

// If the current function has lost marks, how its frame would have started with them.
std::optional<FrameRank> plain_frame;

void publish_as_proved(function *fun, const Options &options, const std::vector<gimple *> &tests) {
  if (!options.explain && options.report_directory.empty())
    return;
  Ledger ledger(fun, options);
  add_details(options, ledger);
  const std::unordered_set<gimple *> proved(tests.begin(), tests.end());
  std::vector<Verdict> verdicts;
  for (const Check &check : ledger.open_checks())
    if (proved.count(check.statement) != 0) {
      ledger.place(check, Placement::proved, proved_reason);
      verdicts.push_back(ledger.verdict(check));
    }
  publish(fun, verdicts, options);
}

const pass_data scope_pass_data = {
    GIMPLE_PASS, "sidecheck_scopes", OPTGROUP_NONE, TV_PLUGIN_RUN, PROP_ssa, 0, 0, 0, 0};

class ScopePass : public gimple_opt_pass {
public:
  ScopePass(gcc::context *context, int round)
      : gimple_opt_pass(scope_pass_data, context), is_first_(round == 1) {
    std::vector<opt_pass *> passes = {make_pass_sra(context), make_pass_forwprop(context),
                                      make_iterating_fre(context), make_pass_dse(context),
                                      make_dce_of_addresses(context)};
    if (round < scope_rounds)
      passes.push_back(new ScopePass(context, round + 1));
    followers_ = chain(passes);
  }

  bool gate(function * /*fun*/) override { return has_readable_shadow(); }

  unsigned execute(function *fun) override {
    sub = nullptr;
    Options options = options_for(fun->decl);
    if (options.mode == Mode::off || !options.enabled(Step::prove))
      return 0;
    Confinement confinement = Lifetimes(fun).confinement();
    if (confinement.marks.empty() && confinement.tests.empty())
      return 0;
    publish_as_proved(fun, options, confinement.tests);
    if (is_first_) {
      plain_frame = start_of_frame(fun);
      pin_calls(fun);
    }
    unmark_variables(confinement);
    keep_traps_of(fun);
    silence_path_warnings(fun);
    sub = as_followers(followers_);
    return TODO_update_ssa_only_virtuals | TODO_update_address_taken | TODO_rebuild_alias;
  }

private:
  bool is_first_;
  opt_pass *followers_;
};

const pass_data frame_pass_data = {
    GIMPLE_PASS, "*sidecheck_frame", OPTGROUP_NONE, TV_PLUGIN_RUN, PROP_ssa, 0, 0, 0, 0};

// Runs once no more variables will leave the frame.
class FramePass : public gimple_opt_pass {
public:
  explicit FramePass(gcc::context *context) : gimple_opt_pass(frame_pass_data, context) {}

  bool gate(function * /*fun*/) override { return plain_frame.has_value(); }

  unsigned execute(function *fun) override {
    return keep_start_of_frame(fun, *plain_frame) ? TODO_update_ssa_only_virtuals : 0;
  }
};

// A frame with a marked variable makes no tail call, and so shows in the stack of each report.
void keep_frame(void *gate, void * /*data*/) {
  if (plain_frame && strcmp(current_pass->name, "tailc") == 0)
    *static_cast<bool *>(gate) = false;
}

} // namespace

void register_scope_pass(const char *plugin_name) {
  auto end = [](void *, void *) { plain_frame.reset(); };
  register_callback(plugin_name, PLUGIN_ALL_PASSES_END, end, nullptr);
  register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, keep_frame, nullptr);
  register_pass_info passes[] = {
      {new ScopePass(g, 1), "asan", 1, PASS_POS_INSERT_AFTER},
      {new FramePass(g), "sanopt", 1, PASS_POS_INSERT_BEFORE},
  };
  for (register_pass_info &pass : passes)
    register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
}

} // namespace sidecheck
