// SPDX-License-Identifier: GPL-3.0-or-later
#include "passes/shadow.h"

#include "emit/marks.h"
#include "emit/removal.h"
#include "emit/shadow-merging.h"
#include "emit/versioning.h"
#include "model/memory/shadow.h"
#include "verify/verify.h"

namespace sidecheck {
namespace {

int &inline_test_limit() {
  return param_asan_instrumentation_with_call_threshold;
}

} // namespace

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
  if (tests > 0 && tests < inline_test_limit())
    inline_test_limit() = INT_MAX; // Until the function's passes end.
}

void register_shadow_callbacks(const char *plugin_name) {
  static int users_limit;
  auto start = [](void *, void *) { users_limit = inline_test_limit(); };
  auto end = [](void *, void *) { inline_test_limit() = users_limit; };
  register_callback(plugin_name, PLUGIN_ALL_PASSES_START, start, nullptr);
  register_callback(plugin_name, PLUGIN_ALL_PASSES_END, end, nullptr);
}

} // namespace sidecheck
