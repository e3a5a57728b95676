// SPDX-License-Identifier: GPL-3.0-or-later
// Plans peeling, for a bound that the loop reads only under a condition. The pointer to it may be
// invalid if the condition never holds, so no guard may follow it before the program has.
//
//   for (i = 0; i < n; i++)            for (i = 0; i < n && !seen; i++)
//     if (wanted[i]) {                   the same, and `seen = true` after the check
//       assert(i < a->len);     =>     for (; i < n; i++)
//       ...                              the same, whose guard may now read a->len
#pragma once

#include "plan/hoist.h"

namespace sidecheck {

struct PeelingPlan {
  Loop *nest = nullptr;
  // The peeled copy ends with the iteration by which each of these has run. Empty if there is no
  // plan.
  std::vector<basic_block> awaited;
  // The loads that are safe from then on.
  std::vector<gimple *> loads;

  std::string to_string() const;
};

// For those checks of NEST whose guard would have to make a load that may fault.
PeelingPlan plan_peeling(const Snapshot &snapshot, Loop *nest,
                         const std::vector<Check> &unsafe_checks);

} // namespace sidecheck
