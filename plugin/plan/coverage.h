// SPDX-License-Identifier: GPL-3.0-or-later
// Finds, for each check of a scope in turn, a clause of the guard that implies it.
#pragma once

#include "plan/data-scans.h"
#include "plan/hoist.h"
#include "plan/overlap.h"

namespace sidecheck {

struct Coverage {
  std::vector<Clause> clauses;
  std::vector<Check> covered, bypassed;
  // As in HoistPlan.
  std::vector<std::pair<Check, std::string>> kept;
  std::vector<Check> unsafe;
  // The first load of a stream that cannot be scanned after all. If there is one, the rest is of no
  // use.
  gimple *unscannable = nullptr;
};

// With UNWRAPS_ALL, as Corners::unwrap_all() says. A guard may scan SCANNABLE.
Coverage cover_checks(ScopeAnalysis &analysis, const HoistRequest &request, bool unwraps_all,
                      const std::vector<Stream> &scannable);

} // namespace sidecheck
