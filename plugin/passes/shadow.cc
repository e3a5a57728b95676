// SPDX-License-Identifier: GPL-3.0-or-later
#include "passes/shadow.h"

#include "emit/marks.h"
#include "emit/removal.h"
#include "emit/shadow-merging.h"
#include "emit/versioning.h"
#include "model/memory/shadow.h"
#include "support/function-settings.h"
#include "verify/verify.h"

namespace sidecheck {

bool merge_shadow_tests(function *fun, const Options &options, Ledger &ledger) {
  // A program that goes on after a report would get more: GCC's own pass, which drops a test that
  // another dominates, cannot see through a group.
  if (!has_readable_shadow() || (flag_sanitize_recover & SANITIZE_USER_ADDRESS))
    return false;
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

void keep_shadow_tests_inline(const Ledger &ledger) {
  auto tests = std::count_if(ledger.verdicts().begin(), ledger.verdicts().end(),
                             [](const Verdict &verdict) { return verdict.kind == Kind::address; });
  if (int &limit = param_asan_instrumentation_with_call_threshold; tests > 0 && tests < limit)
    set_for_function(limit, INT_MAX);
}

} // namespace sidecheck
