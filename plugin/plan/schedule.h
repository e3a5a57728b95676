// SPDX-License-Identifier: GPL-3.0-or-later
// Offers each loop the placements in turn, and records in the ledger where its checks go.
//
// Loops are visited from the outside in, so that each check goes as far out as it can. A loop
// passes through its phases, then hands over to its children, which thus lie in its check-free
// copy. A round takes each loop as far as its next change.
#pragma once

#include "plan/round.h"

namespace sidecheck {

class Schedule {
public:
  Schedule(function *fun, const Options &options, Ledger &ledger);

  // The checks that cannot fail. Remove them before asking for a round.
  std::vector<Check> prove();
  // Empty once there is no more to do. Carry it out before asking for the next.
  Round next_round();
  // Records what could not be told before the last round.
  void finish();

private:
  enum class Phase {
    nest,
    peeled_nest,
    strip_mining,
    strip,
    loose_nest,
    ahead,
    iteration,
    children
  };
  struct Visit {
    int loop_number;
    Phase phase;
  };

  Snapshot take_snapshot();
  // Adds at most one plan to ROUND, and returns the phase that follows.
  Phase offer(const Snapshot &snapshot, Loop *nest, Phase phase, Round &round);
  void offer_hoist(const Snapshot &snapshot, Loop *nest, Phase phase, Round &round);
  bool offer_peeling(const Snapshot &snapshot, Loop *nest, const HoistPlan &plain, Round &round);
  bool offer_strip_mining(const Snapshot &snapshot, Loop *nest, Round &round);
  void offer_ahead(const Snapshot &snapshot, Loop *nest, Round &round);

  function *fun_;
  const Options &options_;
  Ledger &ledger_;
  Statistics statistics_;
  Loads peeled_;
  std::vector<Visit> visits_;
  std::set<int> strips_; // The numbers of the loops that have become strips of others.
  // The checks that the helper scans ahead, each with the words for its note.
  std::unordered_map<const gimple *, std::string> scanned_;
  unsigned room_ = 0; // How much code may yet be copied.
  unsigned rounds_ = 0;
};

} // namespace sidecheck
