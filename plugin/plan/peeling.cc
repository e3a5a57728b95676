// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/peeling.h"

#include "model/cfg/blocks.h"
#include "model/effects/effects.h"
#include "plan/payoff.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr size_t max_awaited = 4;
constexpr HOST_WIDE_INT least_trips = 16;
// Waiting for a block that seldom runs would keep the whole loop in its peeled copy.
constexpr double least_frequency = 0.05;

// Whether a condition around BLOCK, within its own loop, depends on a variable of the scope's loop.
// If none does, one iteration may be most of the work, and an inner loop is a better place.
bool is_steered(basic_block block, const Scope &scope) {
  Loop *own = block->loop_father;
  std::vector<gimple *> statements;
  for (; block != own->header; block = get_immediate_dominator(CDI_DOMINATORS, block))
    if (edge way = controlling_edge(block); way && !loop_exit_edge_p(own, other_successor(way))) {
      scope.trace(comparison_on(way).left, statements);
      scope.trace(comparison_on(way).right, statements);
    }
  return own == scope.nest() ||
         std::any_of(statements.begin(), statements.end(), [&](gimple *statement) {
           return is_a<gphi *>(statement) && gimple_bb(statement) == scope.nest()->header;
         });
}

// The loads of the scope that may fault, and whose address is the same in every iteration.
std::vector<gimple *> loads_from_fixed_places(Scope &scope) {
  std::vector<gimple *> loads;
  for (basic_block block : scope.blocks())
    for (gimple *load : statements_in(block)) {
      if (!gimple_assign_load_p(load) || TREE_CODE(gimple_assign_lhs(load)) != SSA_NAME ||
          !gimple_could_trap_p(load))
        continue;
      auto inputs = repeatable_inputs(gimple_assign_lhs(load));
      if (inputs && std::all_of(inputs->begin(), inputs->end(),
                                [&](tree input) { return scope.is_steady(input); }))
        loads.push_back(load);
    }
  return loads;
}

bool shows_safe(gimple *made, gimple *load) {
  return operand_equal_p(gimple_assign_rhs1(made), gimple_assign_rhs1(load)) ||
         vouches_for(made, gimple_assign_rhs1(load));
}

} // namespace

std::string PeelingPlan::to_string() const {
  return "peeled until it has made " + std::to_string(loads.size()) + " loads\n";
}

PeelingPlan plan_peeling(const Snapshot &snapshot, Loop *nest,
                         const std::vector<Check> &unsafe_checks) {
  // An AddressSanitizer that recovers would report in the peeled copy, and again in the fallback.
  if (unsafe_checks.empty() || sanitizes_guards() ||
      (flag_sanitize & flag_sanitize_recover & SANITIZE_USER_ADDRESS))
    return {};
  PeelingPlan plan{nest, {}, {}};
  Scope scope(snapshot.layout, nest, Extent::nest);
  if (HOST_WIDE_INT most = get_max_loop_iterations_int(plan.nest);
      (most >= 0 && most < least_trips) ||
      std::any_of(scope.blocks().begin(), scope.blocks().end(), may_free))
    return {};

  std::vector<gimple *> unsafe = loads_from_fixed_places(scope);
  for (const Check &check : unsafe_checks) {
    std::vector<gimple *> needed;
    for (const Comparison &comparison : passing_comparisons(check))
      for (tree operand : {comparison.left, comparison.right})
        scope.trace(operand, needed);
    if (check.rule && check.rule->passes_if_clean)
      scope.trace(check.rule->passes_if_clean(check.statement).address, needed);
    // What the check protects is worth loading early too.
    basic_block awaited = check.is_branch() && single_pred_p(check.success->dest) &&
                                  scope.contains(check.success->dest)
                              ? check.success->dest
                              : check.block();
    if (std::find_first_of(needed.begin(), needed.end(), unsafe.begin(), unsafe.end()) ==
            needed.end() ||
        plan.awaited.size() == max_awaited || !is_steered(check.block(), scope) ||
        frequency(awaited, plan.nest->header) < least_frequency)
      continue;
    plan.awaited.push_back(awaited);
    for (gimple *made : std::vector(unsafe))
      if (dominated_by_p(CDI_DOMINATORS, awaited, gimple_bb(made)))
        erase_if(unsafe, [&](gimple *load) {
          return shows_safe(made, load) && plan.loads.emplace_back(load);
        });
  }
  return plan;
}

} // namespace sidecheck
