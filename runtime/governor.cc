// SPDX-License-Identifier: MIT

#include "governor.h"

namespace sidecheck {
namespace {

// A turn starts with time for the buffer and the caches to fill.
constexpr Nanoseconds settling_time = 120 * microsecond;
constexpr Nanoseconds shortest_window = 400 * microsecond, longest_window = 8 * shortest_window;
constexpr Nanoseconds keeping_window = millisecond;
constexpr Nanoseconds epoch = 64 * millisecond;
constexpr Nanoseconds shortest_interval = 3 * millisecond;
constexpr Nanoseconds usual_patience = 4 * millisecond, most_patience = 512 * millisecond;

// Trials may waste one part in this many, and save up so much.
constexpr int64_t time_per_waste = 128;
constexpr Nanoseconds largest_budget = 3 * millisecond;

// The leads that end a trial. A challenger needs more, since most verdicts are right.
constexpr int lead_to_uphold = 2, lead_to_overturn = 3, most_votes = 9;

template <typename Visitor> void for_each_index(Governor::Sites sites, Visitor visit) {
  for (; sites != 0; sites &= sites - 1)
    visit(static_cast<size_t>(__builtin_ctzll(sites)));
}

// VALUE times PART over WHOLE.
uint64_t scaled(uint64_t value, uint64_t part, uint64_t whole) {
  return static_cast<uint64_t>(__uint128_t{value} * part / std::max<uint64_t>(whole, 1));
}

} // namespace

uint64_t Pacer::stride(Nanoseconds now, uint64_t progress, uint64_t step) {
  constexpr Nanoseconds interval = 50 * microsecond;
  constexpr uint64_t most_steps = 1024; // Bounds the delay when steps suddenly become rare.
  const uint64_t stride =
      scaled(progress - progress_, interval, std::max(now - time_, interval / 4));
  time_ = now;
  progress_ = progress;
  return std::clamp(stride, step, most_steps * step);
}

size_t Governor::enter(uintptr_t address) {
  constexpr size_t most_probes = 8;
  for (size_t probe = 0; probe < most_probes; ++probe) {
    const size_t index = (home_of(address) + probe) % site_count;
    if (addresses_[index] == 0) {
      addresses_[index] = address;
      schedules_[index].due_at = now_;
    }
    if (addresses_[index] == address)
      return index;
  }
  return home_of(address);
}

void Governor::observe(Sites site, Reading reading) {
  advance(reading);
  if (stage_ == Stage::keeping)
    keep(site);
  else if (stage_ != Stage::suspended)
    continue_trial(site);
  else if (now_ - stage_began_ >= suspension_)
    begin(Stage::keeping);
}

void Governor::suspend() {
  suspension_ = std::clamp(2 * suspension_, millisecond / 2, 32 * millisecond);
  begin(Stage::suspended);
}

// Accounts for the time since the last reading.
void Governor::advance(Reading reading) {
  if (!has_begun_) {
    latest_ = reading;
    stage_progress_ = reading.progress;
    has_begun_ = true;
  }
  const Nanoseconds elapsed = std::max<Nanoseconds>(reading.now - latest_.now, 0);
  now_ += elapsed;
  budget_ = std::min(budget_ + elapsed / time_per_waste, largest_budget);
  if (offloads(seen_)) {
    const Nanoseconds stall = reading.stalled - latest_.stalled;
    stalls_ = {stalls_.total + stall, std::max(stalls_.longest, stall),
               stalls_.offloaded_time + elapsed};
  }
  latest_ = reading;

  if (now_ - epoch_began_ >= epoch) {
    epoch_began_ = now_;
    seen_in_epochs_ = {0, seen_in_epochs_[0]};
    // Without offloading there is no news of stalls, so the old news lasts longer.
    const int64_t eighths = (verdicts_ & recent()) != 0 ? 5 : 7;
    for (Nanoseconds *time : {&stalls_.total, &stalls_.longest, &stalls_.offloaded_time})
      *time = *time * eighths / 8;
  }
  seen_in_epochs_[0] |= seen_;
  candidates_ |= seen_;
  trial_.met |= trial_.is_challengers_turn ? seen_ : 0;
  seen_ = 0;
}

void Governor::begin(Stage stage) {
  stage_ = stage;
  stage_began_ = now_;
  stage_progress_ = latest_.progress;
  awaited_ = 0;
  choice_ = stage == Stage::suspended                     ? 0
            : is_on_trial() && trial_.is_challengers_turn ? trial_.challenger
                                                          : verdicts_;
}

void Governor::keep(Sites site) {
  const Nanoseconds elapsed = now_ - stage_began_;
  if (elapsed < keeping_window)
    return;
  if (wants_helper())
    suspension_ = 0;
  notice_shift(rate_of(latest_.progress - stage_progress_, elapsed));
  begin(Stage::keeping);
  // A trial takes several windows. Where each is one long job, it must not be most of a short run.
  constexpr int windows_between_long_trials = 12;
  windows_kept_ = std::min(windows_kept_ + 1, windows_between_long_trials);
  if (budget_ > 0 && (elapsed < 8 * keeping_window || windows_kept_ == windows_between_long_trials))
    open_trial(site);
}

// A lasting change of pace means that the program or the machine has changed, and so may a verdict.
void Governor::notice_shift(uint64_t rate) {
  constexpr int windows_to_believe = 4;
  if (usual_rate_ == 0)
    usual_rate_ = rate;
  const bool is_shifted = std::max(rate, usual_rate_) / 6 > std::min(rate, usual_rate_) / 5;
  shifted_windows_ = is_shifted ? shifted_windows_ + 1 : 0;
  if (shifted_windows_ < windows_to_believe)
    return;
  const auto hasten = [&](size_t subject) {
    schedules_[subject].due_at = std::min(schedules_[subject].due_at, now_);
    schedules_[subject].interval /= 4;
  };
  for_each_index(candidates_, hasten);
  hasten(all_sites);
  shifted_windows_ = 0;
  usual_rate_ = 0;
}

// Tries the subject that is most overdue, if any is. Sites are tried together too, because what
// each one gains or loses may be too little to measure.
void Governor::open_trial(Sites site) {
  const bool are_several = (candidates_ & (candidates_ - 1)) != 0;
  size_t subject = are_several ? all_sites : __builtin_ctzll(site);
  for_each_index(candidates_, [&](size_t index) {
    if (schedules_[index].due_at < schedules_[subject].due_at)
      subject = index;
  });
  if (schedules_[subject].due_at > now_)
    return;

  trial_ = {};
  trial_.subject = subject;
  trial_.window = shortest_window;
  if (subject == all_sites) {
    const Sites offloaded = verdicts_ & candidates_;
    tries_all_offloaded_ = offloaded == 0 || (offloaded != candidates_ && !tries_all_offloaded_);
    trial_.anchor = site;
    trial_.challenger = tries_all_offloaded_ ? ~Sites{0} : 0;
  } else {
    trial_.anchor = Sites{1} << subject;
    trial_.challenger = verdicts_ ^ trial_.anchor;
  }
  begin(Stage::settling);
  // The first turn cannot be measured from its start unless that was at the anchor.
  trial_.turn_began = site == trial_.anchor ? now_ : -1;
}

void Governor::continue_trial(Sites site) {
  const Nanoseconds elapsed = now_ - stage_began_;
  const Nanoseconds overdue = elapsed - (stage_ == Stage::settling ? settling_time : trial_.window);
  if (overdue < 0)
    return;
  if (site != trial_.anchor) {
    // The program may have moved on for good, or come to the anchor only rarely.
    Nanoseconds &patience = schedules_[trial_.subject].patience;
    const bool has_waited = awaited_ != 0;
    awaited_ = trial_.anchor;
    if (has_waited && overdue > usual_patience + patience) {
      patience = std::min(2 * patience + usual_patience, most_patience);
      budget_ -= trial_.is_challengers_turn ? elapsed / 4 : 0;
      schedules_[trial_.subject].due_at = now_;
      close_trial();
    }
    return;
  }
  // Beside one long job, the time to settle does not show.
  const bool was_long = elapsed >= 16 * settling_time && trial_.turn_began >= 0;
  if (stage_ == Stage::measuring || was_long)
    end_turn(rate_of(latest_.progress - stage_progress_, elapsed));
  else
    begin(Stage::measuring);
}

// Windows are mostly too short to catch a helper's loss of its CPU, so offloading is charged with
// the share of its time that has lately gone that way. The longest stall is forgiven.
uint64_t Governor::less_stalls(uint64_t rate, Sites choice) const {
  const Nanoseconds time = stalls_.offloaded_time + epoch / 8;
  const Nanoseconds stalled = (choice & candidates_) != 0 ? stalls_.total - stalls_.longest : 0;
  return scaled(rate, time - std::clamp<Nanoseconds>(stalled, 0, time), time);
}

void Governor::end_turn(uint64_t rate) {
  if (trial_.is_challengers_turn)
    vote(rate);
  else
    trial_.verdict_rate = rate;
  const int lead = trial_.won - trial_.lost;
  if (lead >= lead_to_overturn || -lead >= lead_to_uphold ||
      trial_.won + trial_.lost == most_votes) {
    give_verdict(lead >= lead_to_overturn);
    close_trial();
    return;
  }
  trial_.is_challengers_turn = !trial_.is_challengers_turn;
  trial_.turn_began = now_;
  trial_.turn_progress = latest_.progress;
  begin(Stage::settling);
}

void Governor::vote(uint64_t challenger_rate) {
  // A tie goes to the verdict, unless the challenger would free the helper's CPU.
  const uint64_t percent_needed = (trial_.challenger & candidates_) == 0 ? 99 : 102;
  const uint64_t verdict_rate = trial_.verdict_rate;
  if (less_stalls(challenger_rate, trial_.challenger) >
      scaled(less_stalls(verdict_rate, verdicts_), percent_needed, 100)) {
    ++trial_.won;
  } else {
    const auto needed = static_cast<Nanoseconds>(
        scaled(latest_.progress - trial_.turn_progress, second, verdict_rate));
    const Nanoseconds loss = std::max<Nanoseconds>(now_ - trial_.turn_began - needed, 0);
    trial_.least_loss = trial_.lost++ == 0 ? loss : std::min(trial_.least_loss, loss);
  }
  // Votes that disagree are a sign of noise, which longer windows even out.
  if (trial_.won != 0 && trial_.lost != 0)
    trial_.window = std::min(2 * trial_.window, longest_window);
}

void Governor::give_verdict(bool is_overturned) {
  Schedule &schedule = schedules_[trial_.subject];
  if (is_overturned) {
    const Sites changed = (verdicts_ ^ trial_.challenger) & trial_.met;
    verdicts_ ^= changed;
    for_each_index(changed, [&](size_t index) {
      schedules_[index].interval = shortest_interval;
      schedules_[index].due_at = now_ + shortest_interval;
    });
    schedule.interval = shortest_interval;
  } else if ((verdicts_ & trial_.anchor) != 0) {
    // If offloading stops paying, the pace shows it. If it would start to, nothing does.
    schedule.interval = std::clamp(4 * schedule.interval, 4 * shortest_interval, 4 * epoch);
  } else {
    schedule.interval = std::clamp(2 * schedule.interval, shortest_interval, epoch);
  }
  schedule.due_at = now_ + schedule.interval;
  schedule.patience -= schedule.patience / 8;
  suspension_ = 0;
}

void Governor::close_trial() {
  // A stall is not the trial's doing, so the least loss stands for each.
  budget_ -= trial_.lost * trial_.least_loss;
  trial_.is_challengers_turn = false;
  candidates_ = 0;
  windows_kept_ = 0;
  usual_rate_ = 0;
  shifted_windows_ = 0;
  begin(Stage::keeping);
}

} // namespace sidecheck
