// SPDX-License-Identifier: MIT
// Decides, from measurements alone, whether one thread's jobs are worth offloading. Nothing here
// reads a clock or uses floating point, which would disturb the program's flags.
#pragma once

#include "costs.h"
#include "machine.h"

#include <algorithm>
#include <array>

namespace sidecheck {

// The first segment after a join is this small, so that the helper starts early. A shorter run of
// cheap jobs is never handed over.
constexpr uint32_t first_segment_bytes = 512;
// A full one amortises its cache misses, yet keeps short the wait for the last.
constexpr uint32_t full_segment_bytes = 4096;

// What a survey says of getting a helper.
enum class Verdict : uint8_t { undecided, gains, gains_nothing };

// How long to keep to a choice before trying the other: longer each time it proves right.
class Patience {
public:
  int64_t periods() const { return periods_; }
  void grow() { periods_ = std::min<int16_t>(static_cast<int16_t>(periods_ * 4), most); }
  void shrink() { periods_ = std::max<int16_t>(static_cast<int16_t>(periods_ / 2), least); }

private:
  static constexpr int16_t least = 4;
  static constexpr int16_t most = 512;
  int16_t periods_ = least;
};

// Spaces out looks at the clock, by counting jobs in between.
class Pacer {
public:
  // Returns how many jobs to let pass before the next look.
  int64_t stride(Nanoseconds now);

private:
  Nanoseconds last_ = 0;
  int64_t stride_ = 1;
};

// Estimates what a helper would save while the checks still run in place, so that a program that
// would gain nothing never gets a thread. A batch is the jobs between two joins.
class Survey {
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
class Rehearsal {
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

// Keeps to whichever of offloading and checking in place lets the thread get through more of its
// checks a second, and now and then gives the other a short trial. The rate takes in every cost:
// sending, waking, waiting, cache misses and a shared CPU.
class Governor {
public:
  bool offloads() const { return favours_offloading_ != on_trial_; }

  bool favours_offloading() const { return favours_offloading_; }

  // PROGRESS is the work met so far, offloaded or not.
  void observe(Nanoseconds now, uint64_t progress);

  // Drops the measurement under way, which something else has disturbed.
  void restart(Nanoseconds now, uint64_t progress);

  // Overrules a turn to offloading.
  void veto();

private:
  Nanoseconds began_ = 0;
  uint64_t began_progress_ = 0;
  uint64_t favourite_rate_ = 0;
  uint32_t observations_ = 0;
  std::array<Patience, 2> patience_{}; // With checking in place, and with offloading.
  bool favours_offloading_ = true;
  bool on_trial_ = false;
  bool settling_ = false; // The helper still spins, which would count against the trial.
};

} // namespace sidecheck
