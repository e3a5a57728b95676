// SPDX-License-Identifier: GPL-3.0-or-later
// Plans `ahead`: the helper scans a loop's checks in front of the main thread, which runs a
// check-free copy up to the watermark. This is for indices that come from memory, which no guard
// can speak for.
#pragma once

#include "plan/corners.h"

#include "model/slices/scan.h"

namespace sidecheck {

struct AheadPlan {
  GuardContext context;
  std::vector<Check> checks; // All those of the loop.
  Scan scan;
  // The checks whose indices come from memory. The scan covers the loop's others too.
  std::vector<Check> indirect;
  // Makes it safe to compute the distance, and shows that the loop writes nothing the scan reads.
  Guard may_measure, guard;
  // The loop should run DISTANCE / STRIDE + 1 times. Nothing depends on that but speed.
  Polynomial distance;
  mpz_class stride;
  unsigned strip = 0;
  // For each iteration, in cycles.
  double scan_cycles = 0, aec = 0, dcc = 0;
  // Why there is no plan, if there is none. Empty if no check was a candidate.
  std::optional<std::string> refusal;

  std::string to_string() const;
};

// With ASSIGNS false, every legal loop goes ahead whatever it costs.
AheadPlan plan_ahead(const Snapshot &snapshot, Loop *nest, unsigned room, bool assigns);

} // namespace sidecheck
