// SPDX-License-Identifier: MIT
// Whether one thread offloads one kind of work, from its first estimate on. This joins the pure
// decisions of the estimators and the governor to the real helpers.
#pragma once

#include "gain-estimator.h"
#include "governor.h"

#include <atomic>

namespace sidecheck {

// The owner calls these, with the gate busy.
class Policy {
public:
  enum class Phase : uint8_t {
    estimating, // The checks run on this thread, measured.
    waiting,    // They run in place until the next estimate.
    applying,   // They would gain, but run in place until there is a helper.
    governed,
  };

  // Ends the estimate unless it is undecided, and asks for a helper if that would gain.
  void conclude_estimate(Verdict verdict, Nanoseconds now);

  // Moves on from any other phase, at a visit to the site at ADDRESS.
  void review(uintptr_t address, Nanoseconds now);

  // Whether the work of this visit to the site at ADDRESS is offloaded, if no review is needed.
  enum class Place : uint8_t { helper, in_place, to_be_reviewed };
  Place place(uintptr_t address) const {
    if (progress >= review_at)
      return Place::to_be_reviewed;
    if (!governor)
      return Place::in_place;
    const Governor::Sites site = governor->visit(address);
    return governor->awaits(site)     ? Place::to_be_reviewed
           : governor->offloads(site) ? Place::helper
                                      : Place::in_place;
  }

  bool offloads(uintptr_t address) const {
    return governor && governor->offloads(governor->visit(address));
  }

  // Whether all work runs in place until the next review, wherever it comes from.
  bool refuses_all() const {
    return !governor || (!governor->wants_helper() && !governor->awaits());
  }

  Phase phase = Phase::estimating;
  uint64_t progress = 0;        // The work met so far, offloaded or not.
  uint64_t review_at = 0;       // The progress at which to look at the clock.
  Governor *governor = nullptr; // In the channel, once the phase is `governed`.

private:
  void postpone(Phase next, Nanoseconds now, Nanoseconds longest);
  void apply(Nanoseconds now);
  void govern(uintptr_t address, Nanoseconds now);
  bool renew_helper(Nanoseconds now);

  bool had_helper_ = false; // At the last review.
  int refusals_ = 0;        // In a row, while it had one.
  Nanoseconds looked_at_ = 0;
  Nanoseconds delay_ = 0;
  Nanoseconds postponed_at_ = 0;
};

// A thread that estimates has no channel yet, so it borrows static memory: one thread at a time.
class ScratchRoom {
public:
  bool enter() {
    return !taken_.load(std::memory_order_relaxed) &&
           !taken_.exchange(true, std::memory_order_acquire);
  }
  void leave() { taken_.store(false, std::memory_order_release); }

private:
  std::atomic<bool> taken_{false};
};
inline ScratchRoom room_for_job, room_for_loop;

} // namespace sidecheck
