// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/payoff.h"

#include "model/slices/cycles.h"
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
    gain_over_children += check_cycles * frequency(block, guard_block(scope));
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

void weigh(HoistPlan &plan, const Scope &scope) {
  plan.work = work_of(scope);
  plan.gain = -check_cycles * plan.guard.likely_length();
  for (const Check &check : plan.removed)
    plan.gain += check_cycles * frequency(check.block(), guard_block(scope));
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
