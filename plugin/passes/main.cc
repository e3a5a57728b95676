// SPDX-License-Identifier: GPL-3.0-or-later
// The main pass runs right after inlining and FRE: accessors have become plain branches, and jump
// threading has not yet copied them.
//
// Under AddressSanitizer it waits until GCC's `asan` pass has run. Any change before that could
// make GCC move, split or delete an access that has no test yet, and so alter a report.
#include "passes/main.h"

#include "emit/alignment.h"
#include "emit/outline.h"
#include "emit/overflow-branches.h"
#include "emit/profile.h"
#include "emit/retention.h"
#include "emit/warnings.h"
#include "model/memory/shadow.h"
#include "options/options.h"
#include "passes/behind.h"
#include "passes/loops.h"
#include "passes/pass.h"
#include "passes/shadow.h"
#include "plan/ledger.h"
#include "report/details.h"
#include "report/report.h"
#include "support/quiet-dump.h"

namespace sidecheck {
namespace {

unsigned place(function *fun) {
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
    ask_for_loop_alignment();
  if (changed)
    silence_path_warnings(fun);
  // After its `asan` pass GCC would not move invariants out of loops again before it vectorises.
  static const std::vector<opt_pass *> followers = {make_pass_lim(g)};
  if (changed && gets_shadow_tests())
    follow_with(followers);
  changed |= census.count();
  keep_shadow_tests_inline(ledger);
  publish(fun, ledger.verdicts(), options);
  return TODO_cleanup_cfg | (changed ? TODO_update_address_taken | TODO_rebuild_alias : 0);
}

} // namespace

unsigned place_checks(function *fun) {
  if (!is_outlined(fun->decl))
    return gets_shadow_tests() ? 0 : place(fun);
  let_go_of_obstack();
  keep_traps();
  if (command_line_options().enabled(Step::tune))
    ask_for_loop_alignment();
  return 0;
}

unsigned place_checks_under_asan(function *fun) {
  return gets_shadow_tests() && !is_outlined(fun->decl) ? place(fun) : 0;
}

} // namespace sidecheck
