// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/ahead.h"

#include "model/cfg/blocks.h"
#include "model/effects/recursion.h"
#include "model/slices/costs.h"
#include "model/slices/cycles.h"
#include "model/values/trip-count.h"
#include "plan/assembly.h"
#include "plan/payoff.h"
#include "plan/reasons.h"

namespace sidecheck {
namespace {

constexpr size_t max_live_ins = 60;
constexpr size_t max_overlap_tests = 12;
// A look at the watermark costs a call and a cache line from the other core.
constexpr double watermark_cycles = costs::join / 4;
// The main thread scans the first strip itself, and looks at the watermark once for each. For a
// loop of 50 microseconds the sum of the two is least near this length.
constexpr double strip_cycles = 1500;
// The least share of a loop's time that is worth a second core.
constexpr double least_share_gained = 0.08;

// Whether CHECK depends on a load that differs from one iteration of its own loop to the next.
bool is_indirect(const Check &check, const Snapshot &snapshot,
                 std::unordered_map<Loop *, Scope> &scopes) {
  Loop *own = check.block()->loop_father;
  Scope &scope = scopes.try_emplace(own, snapshot.layout, own, Extent::nest).first->second;
  std::vector<gimple *> statements;
  for (const Comparison &comparison : passing_comparisons(check))
    for (tree operand : {comparison.left, comparison.right})
      scope.trace(operand, statements);
  return std::any_of(statements.begin(), statements.end(), [&](gimple *statement) {
    return gimple_assign_load_p(statement) && !scope.is_invariant(gimple_assign_lhs(statement));
  });
}

bool measure(AheadPlan &plan, ScopeAnalysis &analysis) {
  edge body = first_edge_of_body(analysis.scope.nest());
  if (!body || analysis.snapshot.is_check(final_branch(body->src)))
    return false;
  auto count = trip_count_by(other_successor(body), analysis.scope.nest(), analysis.values);
  if (!count)
    return false;
  plan.stride = count->stride;
  plan.distance = count->distance;
  std::vector<Guard> parts;
  for (AtomId id : plan.distance.atoms()) {
    tree value = analysis.values.atom(id).expression;
    auto tests = value && analysis.scope.is_invariant(value)
                     ? analysis.anticipation.to_compute(value)
                     : std::nullopt;
    parts.push_back(tests ? Guard::of(*tests) : Guard::never());
  }
  plan.may_measure = Guard::all_of(std::move(parts));
  return !plan.may_measure.is_never();
}

// A loop whose length changes each time, such as a sparse row, is taken to be short.
bool is_ragged(const AheadPlan &plan, ScopeAnalysis &analysis) {
  Loop *outer = loop_outer(analysis.scope.nest());
  return loop_outer(outer) && !analysis.values.is_steady(plan.distance, outer) &&
         plan.distance.terms().size() > 1;
}

// Returns whether the gain is worth a copy of the loop, at any trip count that it may have.
bool assign(AheadPlan &plan, ScopeAnalysis &analysis) {
  const Scope &scope = analysis.scope;
  basic_block body = first_edge_of_body(scope.nest())->dest;
  double work = 0;
  for (basic_block block : scope.blocks()) {
    work += cycles(block) * frequency(block, body);
    for (gimple *statement : statements_in(block))
      if (plan.scan.statements.count(statement) != 0)
        plan.scan_cycles += cycles(statement) * frequency(block, body);
  }
  for (const Check &check : plan.indirect)
    plan.aec += check_cycles * frequency(check.block(), body);
  plan.scan_cycles = std::max(plan.scan_cycles, 1.0);
  plan.strip = static_cast<unsigned>(std::clamp(strip_cycles / plan.scan_cycles, 4.0, 1024.0));
  plan.dcc = watermark_cycles / plan.strip;

  HOST_WIDE_INT most = get_max_loop_iterations_int(scope.nest());
  double once = 2 * costs::join + costs::word * static_cast<double>(plan.scan.live_ins.size());
  double gain = plan.aec - plan.dcc;
  // A helper that is slower than the check-free loop would never be ahead of it.
  return !is_ragged(plan, analysis) && gain > least_share_gained * work &&
         plan.scan_cycles < 2 * (work - plan.aec) &&
         (most < 0 || gain * static_cast<double>(most) > 4 * once);
}

std::string describe(const Conflict &conflict, ScopeAnalysis &analysis) {
  std::string text = may_be_written(conflict.load, conflict.store);
  if (mpz_class distance = known_flow_distance(analysis, conflict).value_or(0); distance > 0)
    text += ", " + distance.get_str() + (distance == 1 ? " iteration" : " iterations") + " earlier";
  return text;
}

std::optional<std::string> keep_unwritten(AheadPlan &plan, ScopeAnalysis &analysis) {
  std::vector<Clause> clauses;
  size_t tests = 0;
  for (gimple *load : plan.scan.loads)
    for (gimple *store : analysis.scope.aliasing_stores(load)) {
      clauses.push_back(keep_apart(analysis, {load, store}, only_decides(plan.scan, load)));
      const Guard &apart = clauses.back().guard;
      tests += apart.is_always() ? 0 : 1;
      if (apart.is_never() || tests > max_overlap_tests ||
          analysis.scope.has_too_many_aliasing_stores(load))
        return describe({load, store}, analysis);
    }
  std::vector<gimple *> cleared;
  if (auto unsettled = disambiguate_stores(analysis, clauses, cleared); !unsettled.empty())
    return may_be_written(unsettled.front().load, unsettled.front().store);
  plan.guard = assemble(analysis, std::move(clauses));
  return plan.guard.is_never() ? std::optional<std::string>(too_complex) : std::nullopt;
}

// A loop that only tests, such as an inlined predicate, has no work to run ahead of.
bool has_effect(const AheadPlan &plan, ScopeAnalysis &analysis) {
  const Scope &scope = analysis.scope;
  for (auto it = gsi_start_phis(scope.nest()->header); !gsi_end_p(it); gsi_next(&it))
    if (!virtual_operand_p(gimple_phi_result(it.phi())) &&
        plan.scan.statements.count(it.phi()) == 0)
      return true;
  for (basic_block block : scope.blocks())
    for (gimple *statement : statements_in(block))
      if (gimple_store_p(statement) && !gimple_clobber_p(statement))
        return true;
  return false;
}

std::optional<std::string> complete(AheadPlan &plan, const Snapshot &snapshot, Loop *nest,
                                    unsigned room, bool assigns) {
  std::set<edge> untaken;
  for (const Check &check : snapshot.open_checks_in(nest))
    if (check.is_branch())
      untaken.insert(check.failure);
  if (const char *refusal = why_not_copied(nest, room))
    return refusal;
  ScopeAnalysis analysis(snapshot, nest, Extent::nest, untaken);
  if (!analysis.scope.contains(nest->latch) ||
      !std::all_of(analysis.checks.begin(), analysis.checks.end(),
                   [&](const Check &check) { return analysis.scope.contains(check.block()); }))
    return "";
  plan.scan = scan_of(analysis.scope, analysis.checks, analysis.values);
  const Scan &scan = plan.scan;
  if (scan.obstacle)
    return scan.obstacle;
  if (!has_effect(plan, analysis))
    return "";
  if (scan.live_ins.size() + scan.variables.size() + 2 * scan.inductions.size() > max_live_ins)
    return too_complex;
  if (!measure(plan, analysis))
    return "its loop's length is not known when it starts";
  if (!assign(plan, analysis) && assigns)
    return "";
  if (may_be_recursive(current_function_decl))
    return recursion_reason;
  if (may_round_differently(analysis.scope))
    return "two copies of its loop could round differently, and timing would choose between them";
  if (auto refusal = keep_unwritten(plan, analysis))
    return refusal;
  plan.checks = analysis.checks;
  plan.context = GuardContext(analysis.scope);
  plan.context.add_operands(plan.guard, analysis.values);
  plan.context.add_operands(plan.distance, analysis.values);
  for (const Scan::Induction &induction : scan.inductions)
    plan.context.add_operands(induction.step, analysis.values);
  return std::nullopt;
}

} // namespace

std::string AheadPlan::to_string() const {
  std::ostringstream text;
  text.precision(3);
  if (refusal)
    text << "not scanned ahead: " << (refusal->empty() ? "it would not pay" : *refusal) << "\n";
  else
    text << "scanned ahead, " << scan_cycles << " cycles an iteration to save " << aec - dcc
         << ", if\n"
         << guard.to_string(context);
  return text.str();
}

AheadPlan plan_ahead(const Snapshot &snapshot, Loop *nest, unsigned room, bool assigns) {
  AheadPlan plan;
  std::unordered_map<Loop *, Scope> scopes;
  for (const Check &check : snapshot.open_checks_in(nest))
    if (!assigns || is_indirect(check, snapshot, scopes))
      plan.indirect.push_back(check);
  plan.refusal = plan.indirect.empty() ? "" : complete(plan, snapshot, nest, room, assigns);
  return plan;
}

} // namespace sidecheck
