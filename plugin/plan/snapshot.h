// SPDX-License-Identifier: GPL-3.0-or-later
// What the planners know about a function between two changes to it.
#pragma once

#include "dependence/dependence.h"
#include "plan/prover.h"

#include "model/cfg/layout.h"
#include "model/memory/anticipation.h"
#include "model/memory/dereferenceability.h"
#include "plan/ledger.h"

namespace sidecheck {

// The solver's work on one function, for the dump.
struct Statistics {
  Prover::Counters proofs;
  dependence::Analysis dependences;
};

class Snapshot {
public:
  Snapshot(function *fun, const Options &options, const Ledger &ledger, const Loads &peeled,
           Statistics &statistics);

  // The checks of NEST that are still on the main thread, in layout order.
  std::vector<Check> open_checks_in(const Loop *nest) const;
  // Whether STATEMENT is a check, open or not.
  bool is_check(const gimple *statement) const { return checks.count(statement) != 0; }

  const Layout layout;
  const Dereferenceability dereferenceability;
  std::unordered_map<const gimple *, Check> checks;
  std::vector<Check> open_checks; // In layout order.
  Statistics &statistics;
  // Data may be read once by a guard and again by the loop. `exact` mode allows for another process
  // that writes them in between.
  const bool may_read_twice;
};

// The analyses of one scope, which refer to each other.
struct ScopeAnalysis {
  ScopeAnalysis(const Snapshot &snapshot, Loop *nest, Extent extent, const std::set<edge> &untaken)
      : snapshot(snapshot), checks(snapshot.open_checks_in(nest)),
        scope(snapshot.layout, nest, extent, untaken), values(snapshot.layout, &scope),
        prover(values, snapshot.checks, snapshot.statistics.proofs),
        anticipation(scope, values, snapshot.dereferenceability, checks) {}
  ScopeAnalysis(const ScopeAnalysis &) = delete;
  ScopeAnalysis &operator=(const ScopeAnalysis &) = delete;

  const Snapshot &snapshot;
  const std::vector<Check> checks;
  Scope scope;
  Values values;
  Prover prover;
  Anticipation anticipation;
};

} // namespace sidecheck
