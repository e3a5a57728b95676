// SPDX-License-Identifier: GPL-3.0-or-later
// Decides whether a second copy of a loop is worth its size and its guard.
#pragma once

#include "model/slices/costs.h"
#include "plan/hoist.h"

namespace sidecheck {

// A check costs its branch and comparison, and keeps its operands alive.
constexpr double check_cycles = costs::branch + 2 * costs::simple;

// How often BLOCK runs for each run of REFERENCE.
double frequency(basic_block block, basic_block reference);

// In GCC's units, which are about one instruction.
unsigned size_of(const Loop *nest);

// Each returns the reason for the user, or null if there is none.
const char *why_not_copied(Loop *nest, unsigned room);
const char *why_unprofitable(const HoistPlan &plan, const Scope &scope);

// A guard that runs in each iteration should not speak for checks that seldom do.
bool is_worth_covering(const Check &check, const Scope &scope);

// Whether PEELED saves enough more than PLAIN to be worth peeling and its copy of the loop.
bool is_worth_peeling(const HoistPlan &plain, const HoistPlan &peeled);

// A quick look, which spares most loops the plan.
bool may_gain_by_strips(const Snapshot &snapshot, Loop *nest);
// Whether WHOLE, which takes its loop for a strip, saves enough to cut the loop into strips.
bool is_worth_strips(const HoistPlan &whole);
// Fills in the gain and the work of PLAN.
void weigh(HoistPlan &plan, const ScopeAnalysis &analysis);

} // namespace sidecheck
