// SPDX-License-Identifier: MIT
// Decides, for each site in the program, whether one thread should offload its work.
//
// All that counts is how fast the thread gets through its checks, since that takes in every cost:
// sending, waking, waiting, cache misses and a shared CPU. Each site keeps to its verdict, and now
// and then goes on trial, in which windows of the verdict and of the opposite choice take turns:
//
//     keeping | settling measuring | settling measuring | settling measuring | ... | keeping
//                  the verdict          the challenger        the verdict
//
// Each pair of windows casts one vote, so no single stall decides. A verdict that holds is tried
// less often, but none is final, and trials may waste only a fixed share of the time.
//
// This is a pure state machine. It reads no clock, so tests drive it with simulated traces, and it
// uses no floating point, which would disturb the program's flags.
#pragma once

#include "machine.h"

#include <algorithm>
#include <array>

namespace sidecheck {

// Progress per second.
inline uint64_t rate_of(uint64_t progress, Nanoseconds time) {
  return static_cast<uint64_t>(__uint128_t{progress} * second /
                               static_cast<uint64_t>(std::max<Nanoseconds>(time, 1)));
}

// Spaces out looks at the clock, by the progress in between.
class Pacer {
public:
  // Returns how much progress to let pass before the next look, given the size of one STEP.
  uint64_t stride(Nanoseconds now, uint64_t progress, uint64_t step);

private:
  Nanoseconds time_ = 0;
  uint64_t progress_ = 0;
};

class Governor {
public:
  using Sites = uint64_t; // A bit for each site.

  // Each field only grows, but for the clock's jumps.
  struct Reading {
    Nanoseconds now;
    uint64_t progress;   // The work met so far at all sites, offloaded or not.
    Nanoseconds stalled; // The time spent waiting for a helper that had lost its CPU.
  };

  // Notes that the thread has come to the site at ADDRESS. Sites past the 64th share verdicts.
  Sites visit(uintptr_t address) {
    size_t index = home_of(address);
    if (addresses_[index] != address)
      index = enter(address);
    note(Sites{1} << index);
    return Sites{1} << index;
  }
  void note(Sites visited) { seen_ |= visited; }

  // The sites that the thread has come to in the last tenth of a second or so.
  Sites recent() const { return seen_ | seen_in_epochs_[0] | seen_in_epochs_[1]; }

  bool offloads(Sites site) const { return (choice_ & site) != 0; }

  bool wants_helper() const { return offloads(recent()); }

  // The helper should be kept awake during a trial, or its time to wake would be put to the vote.
  bool is_on_trial() const { return stage_ == Stage::settling || stage_ == Stage::measuring; }

  // Whether `observe` must be called at this visit to SITE, or to any site.
  bool awaits(Sites site = ~Sites{0}) const { return (awaited_ & site) != 0; }

  // Call at a visit to SITE, before its work is placed or counted: about as often as a Pacer says.
  void observe(Sites site, Reading reading);

  // There is no helper to be had. Keeps all work in place for a while, and the verdicts as they
  // are.
  void suspend();

private:
  static constexpr size_t site_count = 64;
  static constexpr size_t all_sites = site_count; // The subject of a trial of them together.

  enum class Stage : uint8_t { keeping, settling, measuring, suspended };

  // A subject's next trial.
  struct Schedule {
    Nanoseconds due_at = 0;
    Nanoseconds interval = 0;
    Nanoseconds patience = 0; // How much longer than usual to wait for the thread to come to it.
  };

  struct Trial {
    size_t subject = 0;
    Sites anchor = 0; // Windows end at this site, so that they hold whole turns of its loop.
    Sites challenger = 0;
    Sites met = 0; // The sites that have run as the challenger would have them.
    bool is_challengers_turn = false;
    int won = 0, lost = 0; // By the challenger.
    Nanoseconds window = 0;
    uint64_t verdict_rate = 0;
    Nanoseconds turn_began = 0;
    uint64_t turn_progress = 0; // At its start.
    Nanoseconds least_loss = 0; // Of a turn that the challenger lost.
  };

  // The recent past, in which each earlier epoch counts for less than the next.
  struct Stalls {
    Nanoseconds total = 0, longest = 0, offloaded_time = 0;
  };

  static size_t home_of(uintptr_t address) { return address * 0x9e3779b97f4a7c15 >> 58; }
  size_t enter(uintptr_t address);

  void advance(Reading reading);
  void begin(Stage stage);
  void keep(Sites site);
  void notice_shift(uint64_t rate);
  void open_trial(Sites site);
  void continue_trial(Sites site);
  void end_turn(uint64_t rate);
  void vote(uint64_t challenger_rate);
  void give_verdict(bool is_overturned);
  void close_trial();
  uint64_t less_stalls(uint64_t rate, Sites choice) const;

  // What every visit reads.
  Sites choice_ = ~Sites{0};
  Sites seen_ = 0; // Since the last observation.
  Sites awaited_ = 0;
  std::array<Sites, 2> seen_in_epochs_{};
  std::array<uintptr_t, site_count> addresses_{};

  Sites verdicts_ = ~Sites{0}; // An estimate has shown that the thread would gain.
  Sites candidates_ = 0;       // Those seen since the last trial.
  std::array<Schedule, site_count + 1> schedules_{};
  Trial trial_;
  Stalls stalls_;
  Stage stage_ = Stage::keeping;
  bool has_begun_ = false;
  bool tries_all_offloaded_ = false;
  int shifted_windows_ = 0;
  int windows_kept_ = 0; // Since the last trial, up to the number that the next one needs.
  uint64_t usual_rate_ = 0;
  Reading latest_{};
  Nanoseconds now_ = 0; // A clock that never goes back.
  Nanoseconds epoch_began_ = 0;
  Nanoseconds stage_began_ = 0;
  uint64_t stage_progress_ = 0;
  Nanoseconds budget_ = 2 * millisecond; // What trials may still waste.
  Nanoseconds suspension_ = 0;
};

} // namespace sidecheck
