// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/strip-mining.h"

#include "model/cfg/blocks.h"
#include "model/memory/shadow.h"
#include "plan/flow.h"
#include "plan/payoff.h"

namespace sidecheck {
namespace {

// Over data, a strip fits the first-level cache, and a sum of its 16-bit terms an int. Over shadow
// it is shorter, since its loop may end at any time.
constexpr long data_strip_length = 4096;
constexpr long shadow_strip_length = 512;
constexpr long longest_variable_step = 1 << 20;

// Fills in the test of PLAN, if STAYS compares a variable with a bound that it moves towards.
bool take_test(StripMiningPlan &plan, edge stays, ScopeAnalysis &analysis) {
  Loop *nest = analysis.scope.nest();
  if (!stays || !loop_exit_edge_p(nest, other_successor(stays)) ||
      analysis.snapshot.is_check(final_branch(stays->src)))
    return false;
  Comparison test = comparison_on(stays);
  if (!is_modelled(TREE_TYPE(test.left)))
    return false;
  bool is_swapped = analysis.scope.is_steady(test.left);
  plan.stays = stays;
  plan.code = is_swapped ? swap_tree_comparison(test.true_code()) : test.true_code();
  plan.variable = is_swapped ? test.right : test.left;
  plan.bound = is_swapped ? test.left : test.right;

  Values &values = analysis.values;
  AtomId counter = values.counter(nest);
  Polynomial form = values.congruent(plan.variable), step = form.coefficient(counter);
  if (form.degree_in(counter) != 1 || !step.is_constant() ||
      abs(step.constant()) > longest_variable_step ||
      !values.is_steady(form.coefficient(counter, 0), nest) ||
      !analysis.scope.is_steady(plan.bound) ||
      !analysis.scope.knows_first(plan.variable, stays->src))
    return false;
  plan.step = step.constant().get_si();
  std::optional<Tests> needed = analysis.anticipation.to_compute(test);
  bool approaches =
      plan.code == NE_EXPR || (plan.step > 0 ? plan.code == LT_EXPR || plan.code == LE_EXPR
                                             : plan.code == GT_EXPR || plan.code == GE_EXPR);
  return approaches && needed && needed->empty();
}

} // namespace

std::string StripMiningPlan::to_string() const {
  return "cut into strips of up to " + std::to_string(length) +
         " iterations, and at the pages of " + std::to_string(streams.size()) + " arrays\n";
}

std::optional<StripMiningPlan> plan_strip_mining(const Snapshot &snapshot, Loop *nest,
                                                 unsigned room) {
  ScopeAnalysis analysis(snapshot, nest, Extent::nest, {});
  StripMiningPlan plan{GuardContext(analysis.scope)};
  HoistRequest request{nest, Extent::nest, BoundKind::tight, true};
  if (!take_test(plan, first_edge_of_body(nest), analysis) &&
      !(does_nothing(nest->latch) && take_test(plan, controlling_edge(nest->latch), analysis))) {
    // Such a loop stays scalar, and only tests of the shadow then cost more than a counter.
    if (!has_readable_shadow())
      return std::nullopt;
    plan.stays = nullptr;
    request.assumed_trips = shadow_strip_length;
  }
  // The plan for the loop as if it were one strip.
  const HoistPlan whole = plan_hoist(snapshot, request, room);
  if (!is_worth_strips(whole))
    return std::nullopt;

  plan.first_length = plan.length = plan.stays ? data_strip_length : shadow_strip_length;
  // The guard tests for itself that it stays within a page, so only speed depends on these.
  plan.context.operands = whole.context.operands;
  bool is_complete = true;
  whole.guard.for_each_test([&](const Guard &test) {
    if (test.shadow) {
      plan.length = shadow_strip_length;
      plan.first_length =
          !plan.stays || test.shadow->least_trips > unscanned_trips ? unscanned_trips : plan.length;
    }
    if (!test.data)
      return;
    std::vector<Guard> parts;
    for (AtomId id : test.data->first.atoms()) {
      tree value = whole.context.operands.at(id).expression;
      auto tests = value ? analysis.anticipation.to_compute(value) : std::nullopt;
      parts.push_back(tests ? Guard::of(*tests) : Guard::never());
    }

    plan.streams.push_back(
        {Guard::all_of(std::move(parts)), test.data->first, test.data->step, test.data->span});
    is_complete &= !plan.streams.back().addressable.is_never();
  });
  return is_complete ? std::optional(std::move(plan)) : std::nullopt;
}

} // namespace sidecheck
