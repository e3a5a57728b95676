// SPDX-License-Identifier: MIT
// The one helper thread, and the table of channels that it serves.
#pragma once

#include "channel.h"
#include "machine.h"

#include <atomic>

namespace sidecheck::helper {

// What owners read on their fast paths. It changes rarely.
struct alignas(separation) Status {
  std::atomic<uint32_t> sleeping{0}; // The futex: any owner may clear it.
  std::atomic<bool> running{false};
  std::atomic<Nanoseconds> rests_until{0}; // Set when it does not get a CPU to itself.
};
inline Status status;

void wake_sleeper();

// Call after offering work. There is no fence between the
// offer and this load, as it would stall the owner for a cache miss. Instead the helper goes on
// polling after it sets `sleeping`, for longer than a store takes to arrive. Were it ever to miss
// one, the owner would run that work itself.
inline void wake() {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  if (status.sleeping.load(std::memory_order_relaxed) != 0)
    wake_sleeper();
}

inline bool running() {
  return status.running.load(std::memory_order_relaxed);
}

inline bool rests(Nanoseconds now) {
  return now < status.rests_until.load(std::memory_order_relaxed);
}

// Maps a channel for the calling thread, and sees that a helper with STACK_BYTES of stack serves
// it. Returns null if either is refused. Every signal must be blocked.
Channel *connect(size_t stack_bytes);

// Gives up a channel whose buffer is closed. The helper ends with the last one, so that it never
// keeps the process alive.
void disconnect(Channel *channel);

// Ends the helper for good, at exit or unloading, and reports a check that another thread has
// overtaken.
void shut_down();

// In a forked child: forgets the helper, and unmaps every channel but KEPT.
void forget(const Channel *kept);

// On the helper, leaves the slice that is running and does not return. FAULT says that the slice
// crashed; a slice that merely fails is let be when the helper means to report it.
void abandon_slice(bool fault);

} // namespace sidecheck::helper
