// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/coverage.h"

#include "model/cfg/blocks.h"
#include "plan/payoff.h"
#include "plan/reasons.h"
#include "plan/shadow-scans.h"

namespace sidecheck {
namespace {

constexpr unsigned max_clause_size = 48;

Guard ensure_all(const Tests &tests, gimple *statement, Corners &corners, Values &values) {
  std::vector<Guard> parts;
  for (const Comparison &test : tests)
    if (parts.emplace_back(corners.ensure(condition_of(test, values), statement)).is_never())
      break;
  return Guard::all_of(std::move(parts));
}

// `if (i >= n && n != 1) fail()` passes by either of its branches, and only the last is the check.
Guard ensure_passes(const Check &check, Corners &corners, ScopeAnalysis &analysis) {
  std::vector<Guard> ways = {
      ensure_all(passing_comparisons(check), check.statement, corners, analysis.values)};
  if (!check.is_branch() || ways[0].is_never() || ways[0].is_always())
    return ways[0];
  for (edge way = controlling_edge(check.block());
       way && other_successor(way)->dest == check.success->dest &&
       analysis.scope.contains(way->src);
       way = controlling_edge(way->src))
    if (Guard bypass = ensure_all({comparison_on(way).negated()}, final_branch(way->src), corners,
                                  analysis.values);
        bypass.size() <= max_clause_size / 4)
      ways.push_back(std::move(bypass));
  return Guard::any_of(std::move(ways));
}

} // namespace

Coverage cover_checks(ScopeAnalysis &analysis, const HoistRequest &request, bool unwraps_all,
                      const std::vector<Stream> &scannable) {
  Corners corners(analysis, request.bound_kind);
  if (unwraps_all)
    corners.unwrap_all();
  std::optional<DataScans> data;
  if (request.is_strip) {
    data.emplace(analysis, scannable);
    corners.use_magnitudes();
  }
  std::optional<ShadowScans> shadow;

  Coverage coverage;
  for (const Check &check : analysis.checks) {
    if (!analysis.scope.contains(check.block()) && check.block() != request.nest->header) {
      coverage.bypassed.push_back(check);
      continue;
    }
    if (!analysis.scope.contains(check.block()) || !is_worth_covering(check, analysis.scope)) {
      coverage.kept.emplace_back(check, "");
      continue;
    }
    const unsigned position = Layout::position(check.statement);
    Clause clause{position, check.block(), {}};
    std::string reason;
    if (check.rule && check.rule->passes_if_clean) {
      if (!shadow)
        shadow.emplace(analysis, corners, request.is_strip);
      clause.guard = shadow->cover(check, check.rule->passes_if_clean(check.statement), reason);
    } else if (!has_condition(check)) {
      clause.guard = Guard::never();
      reason = why_no_condition(check);
    } else {
      clause.guard = ensure_passes(check, corners, analysis).simplified();
      if (clause.guard.is_never())
        reason = reason_for(corners.blame());
      else if (clause.guard.size() > max_clause_size)
        reason = too_complex;
    }
    if (!reason.empty()) {
      if (corners.blame().is_unsafe && reason == reason_for(corners.blame()))
        coverage.unsafe.push_back(check);
      coverage.kept.emplace_back(check, std::move(reason));
      continue;
    }
    if (data && (coverage.unscannable = data->add_scans_for(clause, coverage.clauses)))
      return coverage;
    // A clause that has moved behind a later scan makes nothing safe for the clauses in between.
    if (clause.position == position)
      analysis.anticipation.assume_passes(check);
    coverage.clauses.push_back(std::move(clause));
    coverage.covered.push_back(check);
  }
  if (shadow)
    shadow->finish();
  return coverage;
}

} // namespace sidecheck
