// SPDX-License-Identifier: GPL-3.0-or-later
// Follows a function's checks and guards through their placement, and then makes the program count
// them. Without the option `count` it does nothing.
//
// An empty statement marks the position of each check. It is copied with its loop and stays when
// the check is removed, so the markers together run as often as the plain build's check would.
// Counters come only once every check is placed, so that no decision depends on them.
#pragma once

#include "emit/round.h"
#include "plan/behind/plan.h"
#include "plan/ledger.h"

namespace sidecheck {

class Census {
public:
  // Call it before any check has moved.
  Census(const Options &options, Ledger &ledger);

  // Call it before the round's changes are finished.
  void note_guards(const EmittedRound &round);

  // Finds the copies of each check. Call it once no more loops will be copied.
  void note_copies();

  // Call it before PLAN is carried out.
  void note_jobs(const behind::BehindPlan &plan);

  // Adds the counters, and tells the ledger's verdicts their numbers. Says whether there are any.
  bool count();

private:
  // Each list holds statements whose executions add up.
  struct Tally {
    Verdict *verdict;
    std::vector<gimple *> reached, ran;
  };
  struct Test {
    gcond *branch;
    int failing_flag; // That of the edge to the fallback, or 0 if neither leads there.
    std::string condition;
  };
  struct WatchedGuard {
    std::string loop;
    std::vector<Test> tests; // In the order in which they run.
    std::vector<Verdict *> checks;
  };

  Tally &tally_of(const Verdict &verdict);
  gimple *mark(gimple_stmt_iterator position);

  const Options &options_;
  Ledger &ledger_;
  bool is_active_;
  std::vector<Tally> tallies_; // In the order of the ledger.
  std::vector<WatchedGuard> guards_;
  std::vector<gimple *> markers_;
};

} // namespace sidecheck
