// SPDX-License-Identifier: MIT
// The loop that one thread has offered to have checked `ahead`.
//
// Each thread raises its own mark, below which every iteration passes, and starts a strip only at
// the higher of the two. So no iteration is scanned before all earlier ones are known to pass.
#pragma once

#include "abi.h"
#include "buffer.h"
#include "environment.h"
#include "waiting.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

namespace sidecheck {

// Lives in zero-filled memory.
class Scan {
public:
  // The owner calls these. Only withdraw waits, for at most one strip.

  void offer(sidecheck_scan_fn function, const void *live_ins, size_t live_in_bytes, uint64_t trips,
             uint64_t strip) {
    function_ = function;
    trips_ = trips;
    strip_ = strip;
    control_ = float_control();
    if (live_in_bytes != 0)
      memcpy(live_ins_.data(), live_ins, live_in_bytes);
    watermark_.store(0, std::memory_order_relaxed);
    owner_mark_.store(0, std::memory_order_relaxed);
    state_.store(State::offered, std::memory_order_release);
  }

  uint64_t trips() const { return trips_; }
  uint64_t watermark() const { return watermark_.load(std::memory_order_acquire); }
  bool idle() const { return state_.load(std::memory_order_acquire) == State::idle; }

  // Scans the strip at FROM, and returns the iteration that fails or the strip's end.
  uint64_t scan_own_strip(uint64_t from) {
    const uint64_t reached = function_(live_ins_.data(), from, strip_end(from));
    owner_mark_.store(reached, std::memory_order_release);
    count(stats.on_main);
    return reached;
  }

  // Ends the offer unless the helper is in the middle of a strip.
  bool try_withdraw() { return idle() || move(State::offered, State::idle); }

  // Ends the offer. On return the helper has let go.
  void withdraw() {
    withdrawn_.store(true, std::memory_order_relaxed);
    await_helper([&] { return try_withdraw(); });
    withdrawn_.store(false, std::memory_order_relaxed);
  }

  // The helper calls these.

  // Scans one strip, if a loop is on offer.
  bool serve(FloatAdopter &floats) {
    if (!move(State::offered, State::scanning))
      return false;
    const uint64_t from = std::max(watermark_.load(std::memory_order_relaxed),
                                   owner_mark_.load(std::memory_order_acquire));
    bool more = from < trips_ && !withdrawn_.load(std::memory_order_relaxed);
    if (more) {
      floats.adopt(control_);
      count(stats.on_helper);
      const uint64_t to = strip_end(from);
      const uint64_t reached = function_(live_ins_.data(), from, to);
      watermark_.store(reached, std::memory_order_release);
      more = reached == to && to < trips_;
    }
    state_.store(more ? State::offered : State::idle, std::memory_order_release);
    return true;
  }

  // Lets go after a strip was cut short, or in a forked child. The owner scans the rest.
  void abandon() { move(State::scanning, State::idle); }

private:
  enum class State : uint32_t { idle = 0, offered, scanning };

  uint64_t strip_end(uint64_t from) const { return from + std::min(strip_, trips_ - from); }

  bool move(State from, State to) {
    return state_.load(std::memory_order_relaxed) == from &&
           state_.compare_exchange_strong(from, to, std::memory_order_acq_rel);
  }

  // Written by the helper at each strip.
  alignas(separation) std::atomic<State> state_;
  std::atomic<uint64_t> watermark_;

  // Written by the owner when it is not behind the helper.
  alignas(separation) std::atomic<uint64_t> owner_mark_;
  std::atomic<bool> withdrawn_;

  // Constant during an offer.
  alignas(separation) sidecheck_scan_fn function_;
  uint64_t trips_;
  uint64_t strip_;
  FloatControl control_;
  alignas(64) std::array<char, SIDECHECK_MAX_LIVE_IN_BYTES> live_ins_;
};

} // namespace sidecheck
