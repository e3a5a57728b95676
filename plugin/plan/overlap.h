// SPDX-License-Identifier: GPL-3.0-or-later
// Clears stores that the alias oracle cannot tell from loads: by dependence analysis where both
// have one base, and otherwise by a run-time test that their addresses stay apart.
#pragma once

#include "plan/corners.h"

namespace sidecheck {

// A part of a guard, which belongs after those of lesser positions.
struct Clause {
  unsigned position;
  basic_block block; // It need hold only if control can get there.
  Guard guard;
};

// A load and a store that may reach it.
struct Conflict {
  gimple *load, *store;
};

// Adds to CLAUSES what keeps every invariant load that they rely on invariant, and lists those
// loads in CLEARED. Returns the conflicts that no test can settle, and then CLAUSES are no use.
std::vector<Conflict> disambiguate_stores(ScopeAnalysis &analysis, std::vector<Clause> &clauses,
                                          std::vector<gimple *> &cleared);

// Keeps the store off all that the load reads, in any iterations of the two. With ONLY_BEFORE, the
// store may follow the load to the same place.
Clause keep_apart(ScopeAnalysis &analysis, const Conflict &conflict, bool only_before);

// How many iterations after the store the load reads its value, if the two move in step.
std::optional<mpz_class> known_flow_distance(ScopeAnalysis &analysis, const Conflict &conflict);

} // namespace sidecheck
