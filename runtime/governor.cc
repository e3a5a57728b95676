// SPDX-License-Identifier: MIT

#include "governor.h"

namespace sidecheck {

int64_t Pacer::stride(Nanoseconds now) {
  constexpr Nanoseconds interval = 200 * microsecond;
  constexpr int64_t longest = 512; // Bounds the delay when jobs suddenly become rare.
  const int64_t wanted = stride_ * interval / std::max<Nanoseconds>(now - last_, 1);
  last_ = now;
  return stride_ = std::clamp<int64_t>(wanted, 1, std::min(stride_ * 4, longest));
}

void Survey::start_batch(Nanoseconds now) {
  if (began_ == 0)
    began_ = now;
  batch_began_ = now;
}

void Survey::add_job(uint64_t bytes, Nanoseconds cost) {
  batch_cost_ += cost;
  batch_bytes_ += bytes;
  ++batch_jobs_;
}

void Survey::add_strip(uint64_t bytes, Nanoseconds cost) {
  add_job(bytes, cost);
  batch_has_strip_ = true;
}

void Survey::add_timed_job(uint64_t bytes, Nanoseconds cost) {
  constexpr Nanoseconds publishing_cost = 60; // Reading the clock included.
  add_job(bytes, std::max<Nanoseconds>(cost - publishing_cost, 0));
  batch_timed_ = true;
}

void Survey::end_batch(Nanoseconds now) {
  constexpr Nanoseconds join_cost = 100;
  constexpr uint64_t bytes_sent_per_nanosecond = 32;
  if (batch_timed_ || (batch_jobs_ > 1 && batch_bytes_ > first_segment_bytes)) {
    // One job overlaps only the work before its join; several can be shared.
    const Nanoseconds span = now - batch_began_;
    const Nanoseconds hidden =
        std::min(batch_cost_, batch_jobs_ == 1 ? span - batch_cost_ : span / 2);
    const auto sending = static_cast<Nanoseconds>(batch_bytes_ / bytes_sent_per_nanosecond);
    saved_ += hidden - join_cost - sending;
  }
  batch_cost_ = 0;
  batch_bytes_ = 0;
  batch_jobs_ = 0;
  batch_timed_ = batch_has_strip_ = false;
}

Survey::Verdict Survey::judge(Nanoseconds now) {
  constexpr Nanoseconds round = 400 * microsecond;
  constexpr int least_percent_saved = 4;
  const Nanoseconds elapsed = now - began_;
  if (began_ == 0 || elapsed < round)
    return Verdict::undecided;
  end_batch(now);
  const bool gained = saved_ * 100 >= elapsed * least_percent_saved;
  const bool confirmed = gained_before_; // An interrupt can make one round look good.
  *this = Survey{};
  if (!gained)
    return Verdict::gains_nothing;
  gained_before_ = !confirmed;
  return confirmed ? Verdict::gains : Verdict::undecided;
}

void Governor::restart(Nanoseconds now, uint64_t progress) {
  began_ = now;
  began_progress_ = progress;
  observations_ = 0;
  settling_ = false;
}

void Governor::observe(Nanoseconds now, uint64_t progress) {
  constexpr Nanoseconds period = millisecond;
  constexpr Nanoseconds settling_time = helper_spin_time + 100 * microsecond;
  constexpr int64_t observations_per_period = 3;
  constexpr uint64_t least_percent_gained = 2;
  if (settling_) {
    if (now - began_ >= settling_time)
      restart(now, progress);
    return;
  }
  Patience &patience = patience_[favours_offloading_ ? 1 : 0];
  const int64_t periods = on_trial_ ? 1 : patience.periods();
  if (++observations_ < periods * observations_per_period || now - began_ < periods * period)
    return;

  const auto rate = static_cast<uint64_t>(__uint128_t{progress - began_progress_} * second /
                                          static_cast<uint64_t>(now - began_));
  restart(now, progress);
  on_trial_ = !on_trial_;
  if (on_trial_) {
    favourite_rate_ = rate;
    settling_ = favours_offloading_;
    return;
  }
  const uint64_t offloaded = favours_offloading_ ? favourite_rate_ : rate;
  const uint64_t in_place = favours_offloading_ ? rate : favourite_rate_;
  const bool offloading_won = offloaded * 100 > in_place * (100 + least_percent_gained);
  if (offloading_won == favours_offloading_) {
    patience.grow();
    patience_[favours_offloading_ ? 0 : 1] = Patience{};
  } else {
    // The loser keeps most of its patience until the winner has won again: this may be noise.
    patience.shrink();
    favours_offloading_ = offloading_won;
  }
}

void Governor::veto() {
  constexpr int64_t periods_between_vetoes = 16; // The objection may be a passing one.
  if (patience_[0].periods() < periods_between_vetoes)
    patience_[0].grow();
  favours_offloading_ = on_trial_ = false;
}

} // namespace sidecheck
