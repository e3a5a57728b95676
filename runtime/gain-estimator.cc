// SPDX-License-Identifier: MIT

#include "gain-estimator.h"

#include "governor.h"
#include "helper.h"

#include <algorithm>
#include <cstdlib>

namespace sidecheck {
namespace {

constexpr Nanoseconds shortest_round = 400 * microsecond;

} // namespace

void JobGainEstimator::start_batch(Nanoseconds now) {
  if (began_ == 0)
    began_ = now;
  batch_wakes_ = batch_began_ != 0 && now - batch_began_ >= helper_spin_time;
  batch_began_ = now;
}

void JobGainEstimator::add_job(uint64_t bytes, Nanoseconds cost) {
  batch_cost_ += cost;
  batch_bytes_ += bytes;
  ++batch_jobs_;
}

void JobGainEstimator::add_strip(uint64_t bytes, Nanoseconds cost) {
  add_job(bytes, cost);
  batch_has_strip_ = true;
}

void JobGainEstimator::add_timed_job(uint64_t bytes, Nanoseconds cost, bool is_divisible) {
  constexpr Nanoseconds overhead = 2 * time_of(costs::publication); // The clock costs as much.
  add_job(bytes, std::max<Nanoseconds>(cost - overhead, 0));
  batch_timed_ = true;
  batch_divisible_ |= is_divisible;
}

void JobGainEstimator::end_batch(Nanoseconds now) {
  // Of a round trip, the owner is sure to wait only for the way back.
  constexpr Nanoseconds join_cost = time_of(costs::join / 2), wake_cost = time_of(costs::wake_up);
  constexpr Nanoseconds kibibyte_cost = time_of(costs::copied_word * 128);
  if (batch_timed_ || (batch_jobs_ > 1 && batch_bytes_ > first_segment_bytes)) {
    // One job overlaps only the work before its join; several, or its parts, can be shared.
    const Nanoseconds span = now - batch_began_;
    const bool is_shared = batch_jobs_ > 1 || batch_divisible_;
    const Nanoseconds hidden = std::min(batch_cost_, is_shared ? span / 2 : span - batch_cost_);
    const Nanoseconds sending = static_cast<Nanoseconds>(batch_bytes_) * kibibyte_cost / 1024;
    // A site that loses will be switched off, so it does not count against those that gain.
    saved_ +=
        std::max<Nanoseconds>(hidden - join_cost - sending - (batch_wakes_ ? wake_cost : 0), 0);
  }
  if (in_batch())
    batch_began_ = now;
  batch_cost_ = 0;
  batch_bytes_ = 0;
  batch_jobs_ = 0;
  batch_timed_ = batch_has_strip_ = batch_divisible_ = false;
}

Verdict JobGainEstimator::judge(Nanoseconds now) {
  constexpr int least_percent_saved = 4;
  const Nanoseconds elapsed = now - began_;
  if (began_ == 0 || std::abs(elapsed) < shortest_round)
    return Verdict::undecided;
  end_batch(now);
  const bool gained = saved_ * 100 >= elapsed * least_percent_saved;
  const bool confirmed = gained_before_; // An interrupt can make one round look good.
  const Nanoseconds idle_since = batch_began_;
  *this = JobGainEstimator{};
  if (!gained)
    return Verdict::gains_nothing;
  gained_before_ = !confirmed;
  batch_began_ = idle_since;
  return confirmed ? Verdict::gains : Verdict::undecided;
}

Verdict ScanGainEstimator::judge(Nanoseconds now, uint64_t progress) {
  constexpr uint64_t least_percent_scanning = 2, least_percent_gained = 6;
  constexpr uint8_t rounds_to_win = 3; // Two rounds seldom hold quite the same work.
  const Nanoseconds elapsed = now - began_;
  if (began_ != 0 && std::abs(elapsed) < shortest_round)
    return Verdict::undecided;
  Verdict verdict = Verdict::undecided;
  if (began_ != 0) {
    const uint64_t rate =
        rate_of(progress - began_progress_, std::max(elapsed - scanning_, elapsed / 2));
    if (!scans_)
      original_rate_ = rate;
    if (scans_ ? rate * 100 < original_rate_ * (100 + least_percent_gained)
               : rate * 100 < cycles_per_nanosecond * second * least_percent_scanning)
      verdict = Verdict::gains_nothing;
    else if (scans_ && ++rounds_won_ == rounds_to_win)
      verdict = Verdict::gains;
    scans_ = !scans_;
  }
  began_ = now;
  began_progress_ = progress;
  scanning_ = 0;
  if (verdict != Verdict::undecided)
    *this = ScanGainEstimator{};
  return verdict;
}

} // namespace sidecheck
