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

// Loads of one integer type that go through an array together and leave no gaps, such as the points
// of a stencil or the fields of a structure. They are in program order.
using Stream = std::vector<gimple *>;

// Those of NEST, an innermost loop.
std::vector<Stream> scannable_streams(const Snapshot &snapshot, Loop *nest);

class DataScans {
public:
  // Tells ANALYSIS that STREAMS can be scanned.
  DataScans(ScopeAnalysis &analysis, const std::vector<Stream> &streams);

  // Adds to CLAUSES the scans on which CLAUSE rests, and moves it behind them. Returns the first
  // load of a stream that cannot be scanned after all, if there is one.
  gimple *add_scans_for(Clause &clause, std::vector<Clause> &clauses);

private:
  struct Source {
    Stream loads;
    Extremes extremes;
    std::optional<unsigned> position; // Where the guard has scanned it.
  };

  bool add_scan(Source &source, std::vector<Clause> &clauses);

  ScopeAnalysis &analysis_;
  std::vector<Source> sources_;
};

} // namespace sidecheck
