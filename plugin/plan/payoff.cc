// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/payoff.h"

#include "model/slices/cycles.h"
#include "model/values/arithmetic.h"
#include "plan/reasons.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr unsigned max_loop_size = 4000;
// The least share of a scope's time that is worth a copy.
constexpr double least_share = 0.06;

basic_block guard_block(const Scope &scope) {
  return scope.extent() == Extent::nest ? scope.entry()->src : scope.entry()->dest;
}

// The cycles that one run of SCOPE takes.
double work_of(const Scope &scope) {
  double work = 0;
  for (basic_block block : scope.blocks())
    work += cycles(block) * frequency(block, guard_block(scope));
  return work;
}

double cycles_of(const Check &check) {
  bool is_library_call =
      check.removal() == Removal::plain_call || traps_on_overflow(check.statement);
  return is_library_call ? std::max(cycles(check.statement) / 2, check_cycles + costs::call)
                         : check_cycles;
}

// GCC's guess at a loop's length is a handful of iterations, which no scan is worth. But a guard
// that scans sees the true length first, and so is charged only for each iteration's share.
double guard_cycles(const Guard &guard, const ScopeAnalysis &analysis) {
  const Scope &scope = analysis.scope;
  double per_iteration = 0;
  bool scans = false;
  guard.for_each_test([&](const Guard &test) {
    scans |= test.data || (test.shadow && test.shadow->trips);
    if (test.data)
      per_iteration += costs::load * static_cast<double>(std::abs(test.data->step)) / 8;
  });
  if (scans)
    return per_iteration * frequency(scope.nest()->header, guard_block(scope));

  double total = check_cycles * guard.likely_length();
  guard.for_each_test([&](const Guard &test) { total += test.shadow ? costs::call : 0; });
  return total;
}

// GCC guesses that each of a row of early returns is taken one time in three, and so finds the loop
// after a dozen of them cold. That is no evidence, as a `cold` call or a measured profile is.
bool may_be_hot(Loop *nest) {
  if (optimize_loop_nest_for_speed_p(nest))
    return true;
  if (profile_status_for_fn(cfun) != PROFILE_GUESSED || !optimize_function_for_speed_p(cfun) ||
      cgraph_node::get(cfun->decl)->frequency < NODE_FREQUENCY_NORMAL)
    return false;
  profile_probability rare = profile_probability::guessed_always().apply_scale(1, 5);
  for (basic_block block = nest->header; block;
       block = get_immediate_dominator(CDI_DOMINATORS, block))
    if (edge way = controlling_edge(block); way && way->probability < rare)
      return false;
  return nest->header->count.nonzero_p();
}

// The child of NEST that holds BLOCK, if any does.
Loop *child_around(basic_block block, Loop *nest) {
  Loop *inner = block->loop_father;
  return inner == nest ? nullptr : superloop_at_depth(inner, loop_depth(nest) + 1);
}

// Guards of inner loops could do the same at a little more time, in far less space.
bool is_better_left_to_children(const HoistPlan &plan, const Scope &scope) {
  std::vector<Loop *> children;
  double gain_over_children = 0;
  for (const Check &check : plan.removed) {
    Loop *child = child_around(check.block(), scope.nest());
    basic_block block = child ? loop_preheader_edge(child)->src : check.block();
    gain_over_children +=
        (child ? check_cycles : cycles_of(check)) * frequency(block, guard_block(scope));
    if (child && !has(children, child))
      children.push_back(child);
  }
  unsigned children_size = 0;
  for (Loop *child : children)
    children_size += size_of(child);
  return size_of(scope.nest()) > children_size * 3 / 2 + 20 &&
         gain_over_children < least_share * plan.work;
}

} // namespace

double frequency(basic_block block, basic_block reference) {
  return block->count.to_sreal_scale(reference->count).to_double();
}

unsigned size_of(const Loop *nest) {
  return tree_num_loop_insns(const_cast<Loop *>(nest), &eni_size_weights);
}

const char *why_not_copied(Loop *nest, unsigned room) {
  if (!may_be_hot(nest))
    return "its loop is cold, or is optimised for size";
  if (size_of(nest) > std::min(room, max_loop_size))
    return "its loop is past the budget for code growth";
  bool is_regular = can_duplicate_loop_p(nest) && !nest->simduid;
  for (basic_block block : blocks_in(nest))
    for (edge out : block->succs)
      is_regular &= !(out->flags & (EDGE_ABNORMAL | EDGE_IRREDUCIBLE_LOOP));
  return is_regular ? nullptr : "its loop has control flow that cannot be copied";
}

bool is_worth_covering(const Check &check, const Scope &scope) {
  return scope.extent() == Extent::nest || frequency(check.block(), guard_block(scope)) > 0.6;
}

void weigh(HoistPlan &plan, const ScopeAnalysis &analysis) {
  const Scope &scope = analysis.scope;
  plan.work = work_of(scope);
  plan.gain = -guard_cycles(plan.guard, analysis);
  for (const Check &check : plan.removed)
    plan.gain += cycles_of(check) * frequency(check.block(), guard_block(scope));
}

bool may_gain_by_strips(const Snapshot &snapshot, Loop *nest) {
  constexpr HOST_WIDE_INT least_trips = 32;
  HOST_WIDE_INT most = get_max_loop_iterations_int(nest);
  std::vector<Check> checks = snapshot.open_checks_in(nest);
  return !nest->inner && (most < 0 || most >= least_trips) &&
         std::any_of(checks.begin(), checks.end(), [](const Check &check) {
           return !check.is_branch() || check.kind == Kind::overflow || check.kind == Kind::shift ||
                  check.kind == Kind::invalid_value ||
                  (check.kind == Kind::trap && (flag_sanitize & SANITIZE_UNDEFINED));
         });
}

// One check that stays keeps the loop scalar, and then little is gained.
bool is_worth_strips(const HoistPlan &whole) {
  return whole.needs_copy() && whole.gain > (whole.kept.empty() ? 0.15 : 0.4) * whole.work;
}

bool is_worth_peeling(const HoistPlan &plain, const HoistPlan &peeled) {
  return peeled.removed.size() > plain.removed.size() &&
         peeled.gain - plain.gain > least_share * peeled.work;
}

const char *why_unprofitable(const HoistPlan &plan, const Scope &scope) {
  if (!plan.needs_copy())
    return nullptr;
  bool pays = plan.gain > least_share * plan.work &&
              (scope.extent() == Extent::nest ? !is_better_left_to_children(plan, scope)
                                              : plan.gain > 1.5 * check_cycles);
  return pays ? nullptr : "it costs too little beside the rest of its loop to be worth a copy";
}

} // namespace sidecheck
