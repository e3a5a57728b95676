// SPDX-License-Identifier: GPL-3.0-or-later
// Gathers the jobs of a loop into strips, where that is legal and cheaper than sending each.
#pragma once

#include "plan/behind/plan.h"

namespace sidecheck::behind {

std::vector<Strip> plan_strips(const FunctionInfo &info, const std::vector<Job> &jobs);

// What opening STRIP costs, and how often that happens in a call of the function.
double opening_cycles(const Strip &strip);
double opening_runs(const FunctionInfo &info, const Strip &strip);

} // namespace sidecheck::behind
