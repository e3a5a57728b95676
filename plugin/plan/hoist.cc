// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/hoist.h"

#include "model/cfg/blocks.h"
#include "plan/assembly.h"
#include "plan/coverage.h"
#include "plan/data-scans.h"
#include "plan/payoff.h"
#include "plan/reasons.h"
#include "plan/swaps.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr unsigned max_attempts = 8;
constexpr size_t max_preloads = 48;

// A plan, with the analyses from which it was made.
struct Draft : HoistPlan {
  std::unique_ptr<ScopeAnalysis> analysis;
};

// A plan starts from hopes: that each store which may alias a load can be cleared, and that each
// check whose handler comes back into the loop can go, so that neither the handler's effects nor
// the result of an overflow count. An attempt that disappoints one is repeated without it.
class Planner {
public:
  Planner(const Snapshot &snapshot, const HoistRequest &request, bool unwraps_all)
      : snapshot_(snapshot), request_(request), unwraps_all_(unwraps_all) {
    for (const Check &check : snapshot.open_checks_in(request.nest))
      if (check.is_branch() && flow_bb_inside_loop_p(request.nest, check.failure->dest))
        untaken_.insert(check.failure);
      else if (check.removal() == Removal::plain_arithmetic && check.outcome == Outcome::returns)
        exact_.insert(check.statement);
    if (request.is_strip && snapshot.may_read_twice)
      scannable_ = scannable_streams(snapshot, request.nest);
  }

  Draft run() {
    for (unsigned attempts = 0; attempts < max_attempts; attempts++)
      if (Draft plan; attempt(plan))
        return plan;
    return {};
  }

  // The plan that keeps every check, and only moves loads.
  Draft without_guard() {
    untaken_.clear();
    exact_.clear();
    Draft plan;
    plan.analysis = analyse();
    add_preloads(plan, {});
    return plan;
  }

private:
  std::unique_ptr<ScopeAnalysis> analyse() const {
    auto analysis =
        std::make_unique<ScopeAnalysis>(snapshot_, request_.nest, request_.extent, untaken_);
    if (request_.assumed_trips)
      analysis->values.assume_trips(request_.nest, *request_.assumed_trips);
    for (const Conflict &conflict : dependences_)
      analysis->scope.assume_dependence(conflict.load, conflict.store);
    analysis->scope.forward_stores();
    for (const gimple *check : exact_)
      analysis->scope.assume_passes(check);
    return analysis;
  }

  bool attempt(Draft &plan) {
    plan.analysis = analyse();
    Coverage coverage = cover_checks(*plan.analysis, request_, unwraps_all_, scannable_);
    if (coverage.unscannable) {
      erase_if(scannable_,
               [&](const Stream &stream) { return stream.front() == coverage.unscannable; });
      return false;
    }
    std::vector<Clause> &clauses = coverage.clauses;
    plan.removed = std::move(coverage.covered);
    plan.bypassed = std::move(coverage.bypassed);
    plan.kept = std::move(coverage.kept);
    plan.unsafe = std::move(coverage.unsafe);
    size_t hoped = untaken_.size() + exact_.size();
    for (const auto &[check, reason] : plan.kept) {
      untaken_.erase(check.failure);
      exact_.erase(check.statement);
    }
    if (untaken_.size() + exact_.size() < hoped)
      return false;

    std::vector<gimple *> cleared;

    std::vector<Conflict> unsettled = disambiguate_stores(*plan.analysis, clauses, cleared);
    dependences_.insert(dependences_.end(), unsettled.begin(), unsettled.end());
    if (!unsettled.empty())
      return false;

    plan.guard = assemble(*plan.analysis, std::move(clauses));
    add_preloads(plan, cleared);
    weigh(plan, *plan.analysis);
    return true;
  }

  void add_preloads(Draft &plan, const std::vector<gimple *> &cleared) const {
    ScopeAnalysis &analysis = *plan.analysis;
    Scope &scope = analysis.scope;
    // Within an iteration, the only gain is not to repeat a load of the guard's.
    std::vector<tree> inputs;
    std::vector<gimple *> in_guard;
    plan.guard.collect_inputs(analysis.values, inputs);
    for (tree input : inputs)
      scope.trace(input, in_guard);
    auto gains = [&](gimple *load) {
      if (scope.extent() == Extent::iteration)
        return has(in_guard, load);
      return plan.removed.size() < analysis.checks.size() || !scope.aliasing_stores(load).empty();
    };
    auto is_sure = [&](gimple *statement) {
      return !gimple_assign_load_p(statement) || scope.aliasing_stores(statement).empty() ||
             has(cleared, statement);
    };
    for (basic_block block : scope.blocks())
      for (gimple *load : statements_in(block)) {
        if (!gimple_assign_load_p(load) || TREE_CODE(gimple_assign_lhs(load)) != SSA_NAME ||
            plan.preloads.size() == max_preloads || frequency(block, scope.nest()->header) < 0.25 ||
            !scope.is_invariant(gimple_assign_lhs(load)) || !gains(load))
          continue;
        std::vector<gimple *> statements;
        scope.trace(gimple_assign_lhs(load), statements);
        auto tests = analysis.anticipation.to_compute(gimple_assign_lhs(load));
        if (tests && std::all_of(statements.begin(), statements.end(), is_sure) &&
            admit(*tests, plan, is_sure))
          plan.preloads.push_back(load);
      }
  }

  // A guard may as well test that the loop runs at all, which its header does first thing.
  template <class Predicate>
  bool admit(const Tests &tests, Draft &plan, const Predicate &is_sure) const {
    if (plan.guard.implies(Guard::of(tests)))
      return true;
    gcond *header_test = final_branch(request_.nest->header);
    if (request_.extent != Extent::nest || !plan.needs_copy() || tests.size() != 1 ||
        !header_test || tests[0].left != gimple_cond_lhs(header_test) ||
        tests[0].right != gimple_cond_rhs(header_test))
      return false;
    std::vector<gimple *> statements;
    plan.analysis->scope.trace(tests[0].left, statements);
    plan.analysis->scope.trace(tests[0].right, statements);
    if (!std::all_of(statements.begin(), statements.end(), is_sure))
      return false;
    plan.guard = Guard::all_of({plan.guard, Guard::of(tests)});
    return true;
  }

  const Snapshot &snapshot_;
  const HoistRequest &request_;
  bool unwraps_all_;
  std::set<edge> untaken_;
  std::unordered_set<const gimple *> exact_;
  std::vector<Stream> scannable_;
  std::vector<Conflict> dependences_;
};

void find_scalar_stores(Draft &plan) {
  Loop *previous = nullptr;
  for (const Check &check : plan.removed)
    if (Loop *own = check.block()->loop_father; flag_tree_slp_vectorize && !own->inner &&
                                                plan.analysis->scope.spans(own) &&
                                                std::exchange(previous, own) != own)
      for (gimple *store : stores_that_would_stall(*plan.analysis, own))
        plan.scalar_stores.push_back(store);
}

HoistPlan finished(Draft draft) {
  if (draft.analysis) {
    draft.context = GuardContext(draft.analysis->scope);
    draft.context.add_operands(draft.guard, draft.analysis->values);
  }
  return std::move(static_cast<HoistPlan &>(draft));
}

} // namespace

HoistPlan plan_hoist(const Snapshot &snapshot, const HoistRequest &request, unsigned room) {
  const char *refusal = why_not_copied(request.nest, room);
  Draft plan;
  Planner planner(snapshot, request, false);
  if (!refusal) {
    plan = planner.run();
    if (request.extent == Extent::iteration)
      if (Draft unwrapped = Planner(snapshot, request, true).run();
          unwrapped.analysis && (!plan.analysis || unwrapped.gain > plan.gain))
        plan = std::move(unwrapped);
    refusal = !plan.analysis || plan.guard.is_never()
                  ? too_complex
                  : why_unprofitable(plan, plan.analysis->scope);
    if (!refusal) {
      find_scalar_stores(plan);
      return finished(std::move(plan));
    }
  }
  Draft unguarded = plan.analysis ? planner.without_guard() : Draft();
  unguarded.kept = std::move(plan.kept);
  for (const Check &check : plan.analysis ? plan.removed : snapshot.open_checks_in(request.nest))
    unguarded.kept.emplace_back(check, refusal);
  unguarded.unsafe = std::move(plan.unsafe);
  return finished(std::move(unguarded));
}

std::string HoistPlan::to_string() const {
  return std::to_string(removed.size()) + " checks removed and " + std::to_string(preloads.size()) +
         " loads moved, " +
         (context.iteration_entry ? "if in each iteration\n" : "if before it\n") +
         guard.to_string(context);
}

} // namespace sidecheck
