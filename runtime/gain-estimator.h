// SPDX-License-Identifier: MIT
// Estimates whether a thread would gain from a helper, before it has one. Nothing here reads a
// clock or uses floating point, which would disturb the program's flags.
#pragma once

#include "costs.h"
#include "machine.h"

namespace sidecheck {

// The first segment after a join is this small, so that the helper starts early. A shorter run of
// cheap jobs is never handed over.
constexpr uint32_t first_segment_bytes = 512;

// What an estimate says of getting a helper.
enum class Verdict : uint8_t { undecided, gains, gains_nothing };

// Estimates what a helper would save while the checks still run in place, so that a program that
// would gain nothing never gets a thread. A batch is the jobs between two joins.
class JobGainEstimator {
public:
  bool in_batch() const { return batch_jobs_ != 0; }
  void start_batch(Nanoseconds now);
  void add_job(uint64_t bytes, Nanoseconds cost);
  void add_strip(uint64_t bytes, Nanoseconds cost);
  void add_timed_job(uint64_t bytes, Nanoseconds cost, bool is_divisible);
  void end_batch(Nanoseconds now);

  // Whether to call `judge`: often, but seldom enough for cheap jobs not to notice the clock.
  bool due() const { return batch_timed_ || batch_has_strip_ || batch_jobs_ % 64 == 0; }
  Verdict judge(Nanoseconds now);

private:
  Nanoseconds began_ = 0;
  Nanoseconds saved_ = 0;
  Nanoseconds batch_began_ = 0; // Between batches, when the last one ended.
  Nanoseconds batch_cost_ = 0;
  uint64_t batch_bytes_ = 0;
  uint32_t batch_jobs_ = 0;
  bool batch_timed_ = false;
  bool batch_has_strip_ = false;
  bool batch_divisible_ = false;
  bool batch_wakes_ = false;
  bool gained_before_ = false;
};

// The same for loops checked ahead. Rounds of the original loops alternate with rounds in which the
// thread scans for itself and runs the check-free copies. A helper would take over the scanning.
class ScanGainEstimator {
public:
  bool scans() const { return scans_; }
  void add_scanning(Nanoseconds time) { scanning_ += time; }

  // PROGRESS is the cycles of scanning that the loops so far would take.
  Verdict judge(Nanoseconds now, uint64_t progress);

private:
  Nanoseconds began_ = 0;
  uint64_t began_progress_ = 0;
  Nanoseconds scanning_ = 0;
  uint64_t original_rate_ = 0;
  uint8_t rounds_won_ = 0;
  bool scans_ = false;
};

} // namespace sidecheck
