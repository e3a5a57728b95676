// SPDX-License-Identifier: GPL-3.0-or-later
// Plans `hoisted`: one guard that picks a check-free copy of a loop or the original.
//
//   for (i = 0; i < n; i++) {          if (0 < n && n <= a->len)
//     assert(i < a->len);        =>      for (i = 0; i < n; i++) sum += a->data[i];
//     sum += a->data[i];               else
//   }                                    the original loop
//
// With an iteration as its extent, the guard stands at the top of the body instead, in place of
// several checks on nearby indices. If it fails, the original loop takes over from there.
#pragma once

#include "plan/corners.h"

namespace sidecheck {

struct HoistRequest {
  Loop *nest;
  Extent extent;
  BoundKind bound_kind;
  // The loop is, or will be, one strip of a longer one. Its guard may then scan data.
  bool is_strip = false;
  // For a loop that has no bound until it has become a strip: the most iterations in one.
  std::optional<long> assumed_trips = {};
};

struct HoistPlan {
  GuardContext context;
  Guard guard;
  std::vector<Check> removed;
  // Those that only the failure of a removed one leads to.
  std::vector<Check> bypassed;
  // Invariant loads to make once, after the guard. GCC would not, behind a check or an aliasing
  // store.
  std::vector<gimple *> preloads;
  // Stores that the checks have kept GCC from vectorising, to its own good.
  std::vector<gimple *> scalar_stores;
  // The checks that stay, each with the reason.
  std::vector<std::pair<Check, std::string>> kept;
  // Those of them that read something which the guard may not.
  std::vector<Check> unsafe;

  // The cycles that the plan saves each time its guard runs, and those that the scope takes.
  double gain = 0, work = 0;

  bool needs_copy() const { return !guard.is_always(); }
  std::string to_string() const;
};

// ROOM is how much code the plan may copy, in GCC's units of size.
HoistPlan plan_hoist(const Snapshot &snapshot, const HoistRequest &request, unsigned room);

} // namespace sidecheck
