// SPDX-License-Identifier: GPL-3.0-or-later
// Frees variables of AddressSanitizer's marks, as emit/scopes.h describes, and has GCC optimise the
// function again. That must wait for GCC's `asan` pass: any sooner, the accesses that fill such a
// variable would be split, moved or deleted before they got their tests.
#include "passes/scopes.h"

#include "emit/overflow-branches.h"
#include "emit/scopes.h"
#include "emit/warnings.h"
#include "passes/pass.h"
#include "plan/proof.h"
#include "report/details.h"
#include "report/report.h"
#include "support/function-settings.h"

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

unsigned unmark(function *fun, int round);

const std::vector<opt_pass *> &followers_of(int round) {
  static std::map<int, std::vector<opt_pass *>> made;
  std::vector<opt_pass *> &passes = made[round];
  if (passes.empty()) {
    passes = {make_pass_sra(g), make_pass_forwprop(g), make_iterating_fre(), make_pass_dse(g),
              make_dce_of_addresses()};
    if (round < scope_rounds)
      passes.push_back(gimple_pass("sidecheck_scopes",
                                   [round](function *fun) { return unmark(fun, round + 1); }));
  }
  return passes;
}

unsigned unmark(function *fun, int round) {
  Options options = options_for(fun->decl);
  if (options.mode == Mode::off || !options.enabled(Step::prove))
    return 0;
  Confinement confinement = Lifetimes(fun).confinement();
  if (confinement.marks.empty() && confinement.tests.empty())
    return 0;
  publish_as_proved(fun, options, confinement.tests);
  if (round == 1) {
    set_for_function(plain_frame, start_of_frame(fun));
    pin_calls(fun);
  }
  unmark_variables(confinement);
  keep_traps();
  silence_path_warnings(fun);
  follow_with(followers_of(round));
  return TODO_update_ssa_only_virtuals | TODO_update_address_taken | TODO_rebuild_alias;
}

} // namespace

unsigned unmark_confined_variables(function *fun) {
  return has_readable_shadow() ? unmark(fun, 1) : 0;
}

unsigned restore_start_of_frame(function *fun) {
  return plain_frame && keep_start_of_frame(fun, *plain_frame) ? TODO_update_ssa_only_virtuals : 0;
}

bool would_remove_frame(const opt_pass *pass) {
  return plain_frame && strcmp(pass->name, "tailc") == 0;
}

} // namespace sidecheck
