// SPDX-License-Identifier: GPL-3.0-or-later
// Puts a plan to the assignment.
#pragma once

#include "plan/assignment.h"
#include "plan/behind/plan.h"

namespace sidecheck::behind {

// Checks that go or stay together: one check, or all those in the loops of one predicate.
struct CheckGroup {
  size_t job;
  std::vector<Check> checks;
  double aec;
  Assignment assignment;
};

std::vector<CheckGroup> assign_checks(const FunctionInfo &info, const BehindPlan &plan);

} // namespace sidecheck::behind
