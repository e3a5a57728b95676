// SPDX-License-Identifier: GPL-3.0-or-later
// Guards over data. Whether `a[i] * 3 + b[i]` overflows depends on what is loaded, so the guard of
// a strip first scans the strip's data for their greatest magnitudes.
//
//   A = scan(&a[i], count), B = scan(&b[i], count);
//   if (3 * A + B <= INT_MAX) the check-free copy, for this strip
#pragma once

#include "plan/corners.h"
#include "plan/overlap.h"

namespace sidecheck {

// The loads of NEST, an innermost loop, that read the next integer of an array in each iteration.
std::vector<gimple *> scannable_loads(const Snapshot &snapshot, Loop *nest);

class DataScans {
public:
  // Tells ANALYSIS that LOADS can be scanned.
  DataScans(ScopeAnalysis &analysis, const std::vector<gimple *> &loads);

  // Adds to CLAUSES the scans on which CLAUSE rests, and moves it behind them. Returns a load that
  // cannot be scanned after all, if there is one.
  gimple *add_scans_for(Clause &clause, std::vector<Clause> &clauses);

private:
  struct Stream {
    gimple *load;
    Extremes extremes;
    std::optional<unsigned> position; // Where the guard has scanned it.
  };

  bool add_scan(Stream &stream, std::vector<Clause> &clauses);

  ScopeAnalysis &analysis_;
  std::vector<Stream> streams_;
};

} // namespace sidecheck
