// SPDX-License-Identifier: MIT
// Whether one thread offloads one kind of work, from its first survey on.
#pragma once

#include "governor.h"

#include <atomic>

namespace sidecheck {

// The owner calls these, with the gate busy.
struct Policy {
  enum class Phase : uint8_t {
    surveying, // The checks run on this thread, measured.
    waiting,   // They run in place until `survey_at`.
    offloading,
    refusing, // The governor has backed off.
    resting,  // The helper has.
  };

  // Ends the survey unless it is undecided, and starts the helper if it would gain.
  void conclude_survey(Verdict verdict, Nanoseconds now);

  // Moves on from any other phase.
  void review(Nanoseconds now);

  Phase phase = Phase::surveying;
  Patience survey_patience;
  uint64_t progress = 0;  // The work met so far, offloaded or not.
  uint64_t review_at = 0; // The progress at which to look at the clock.
  Nanoseconds survey_at = 0;
  Governor governor;

private:
  Phase govern(Nanoseconds now);
};

// A survey runs before its thread has a channel, so it borrows static memory: one thread at a time.
class SurveyRoom {
public:
  bool enter() {
    return !taken_.load(std::memory_order_relaxed) &&
           !taken_.exchange(true, std::memory_order_acquire);
  }
  void leave() { taken_.store(false, std::memory_order_release); }

private:
  std::atomic<bool> taken_{false};
};
inline SurveyRoom room_for_job, room_for_loop;

} // namespace sidecheck
