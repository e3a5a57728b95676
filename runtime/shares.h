// SPDX-License-Identifier: MIT
// Where to divide a job, so that the helper and the owner finish together.
//
// The helper gets the first units and the owner runs the rest when it joins. Each site's share
// follows the speeds of the two threads in its earlier jobs: claiming units as they go would cost
// both threads a cache miss each time.
#pragma once

#include "machine.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace sidecheck {

// When the parts of a divided job ran.
struct JoinTimes {
  Nanoseconds sent = 0;
  Nanoseconds joined = 0;
  Nanoseconds owner_finished = 0;
  Nanoseconds helper_finished = 0; // Stays 0 if the owner took the helper's part back.
};

// Only the owner uses it. Lives in zero-filled memory, and reads no clock.
class alignas(separation) Shares {
public:
  // How many of UNITS the owner should keep, in a job of the slice at SITE.
  uint64_t kept(uintptr_t site, uint64_t units) {
    constexpr unsigned function_alignment = 16;
    Share &share = shares_[site / function_alignment % shares_.size()];
    const auto nearest =
        static_cast<uint64_t>((__uint128_t{units} * (first + share.offset) + whole / 2) / whole);
    const uint64_t kept = std::min(nearest, units - 1);
    timed_ = share.untimed_jobs-- <= 0 ? &share : nullptr;
    timed_part_ = static_cast<int64_t>(__uint128_t{kept} * whole / units);
    return kept;
  }

  // Whether the latest job should be timed for `learn`.
  bool wants_times() const { return timed_ != nullptr; }

  // After the join of that job. LATENCY is how long the owner takes to see the helper's result.
  void learn(const JoinTimes &times, Nanoseconds latency) {
    const int64_t current = first + timed_->offset;
    const int64_t wanted = times.helper_finished != 0 ? balance(times, latency) : whole;
    // A job that was interrupted must not move the share far.
    const int64_t step = std::clamp(wanted - current, -whole / 4, whole / 4) / 4;
    timed_->offset = static_cast<int16_t>(std::clamp<int64_t>(current + step, 0, most) - first);
    // Reading the clock would show in short jobs.
    timed_->untimed_jobs = times.owner_finished - times.sent < 20 * microsecond ? 7 : 0;
    timed_ = nullptr;
  }

private:
  static constexpr int64_t whole = 4096, first = whole / 4, most = whole * 7 / 8;

  struct Share {
    int16_t offset; // From the first guess.
    int16_t untimed_jobs;
  };

  // The share with which both threads would have finished at once, at the speeds that they had.
  int64_t balance(const JoinTimes &times, Nanoseconds latency) const {
    const Nanoseconds helper_alone =
        (times.helper_finished - times.sent) * whole / (whole - timed_part_);
    const Nanoseconds owner_alone =
        timed_part_ == 0 ? helper_alone
                         : (times.owner_finished - times.joined) * whole / timed_part_;
    const Nanoseconds lateness = times.helper_finished + latency - times.owner_finished;
    return timed_part_ + lateness * whole / std::max<Nanoseconds>(helper_alone + owner_alone, 1);
  }

  std::array<Share, 61> shares_; // Sites that collide share one.
  Share *timed_;
  int64_t timed_part_; // The part of `whole` that the owner kept of that job.
};

} // namespace sidecheck
