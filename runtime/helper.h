// SPDX-License-Identifier: MIT
// One helper thread. It serves the channels that it has been given, and no other thread serves
// them.
#pragma once

#include "channel.h"
#include "costs.h"
#include "stack.h"

#include <atomic>

#include <threads.h>

namespace sidecheck {

constexpr Nanoseconds helper_spin_time = time_of(costs::until_asleep);

class Helper {
public:
  // Any thread calls these.

  // Call after offering work. There is no fence between the offer and this load, as it would stall
  // the owner for a cache miss. Instead the helper goes on polling after it sets `sleeping_`, for
  // longer than a store takes to arrive. Were it ever to miss one, the owner would run that work.
  void wake() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if (sleeping_.load(std::memory_order_relaxed) != 0)
      wake_sleeper();
  }
  // The same, with a fence.
  void wake_sleeper();

  // Counts as work, so that the helper goes on spinning.
  void keep_awake() {
    is_expected_.store(true, std::memory_order_relaxed);
    wake();
  }

  bool is_running() const { return is_running_.load(std::memory_order_relaxed); }
  bool is_awake() const { return is_running() && sleeping_ == 0; }
  int thread_id() const { return static_cast<int>(thread_id_.load(std::memory_order_relaxed)); }

  // A helper that does not get a CPU to itself asks not to be given work for a while.
  Nanoseconds rests_until() const { return rests_until_.load(std::memory_order_relaxed); }
  bool rests(Nanoseconds now) const { return now < rests_until(); }
  void rest_until(Nanoseconds time) { rests_until_.store(time, std::memory_order_relaxed); }

  // Makes the channel at SEAT, which nobody serves, this helper's.
  void admit(Seat &seat);

  // The pool calls these under its lock.

  // Starts a thread with STACK, which becomes the helper's, in place of any that it has. Says
  // whether the system agreed. Every signal must be blocked.
  bool start(Stack stack);
  // Says whether the thread has ended by DEADLINE. The helper keeps its channels.
  bool stop(Nanoseconds deadline = no_deadline);
  size_t stack_room() const { return stack_.room(); }
  // For a helper that is not running, does what the owners of its channels have asked.
  void pass_on_channels();
  // In a forked child, where the thread does not exist.
  void forget();

  static bool is_calling_thread();

  // On a helper, leaves the slice that is running and does not return. FAULT says that the slice
  // crashed; a slice that merely fails is let be when the helper means to report it.
  static void abandon_slice(bool fault);

private:
  template <typename Visitor> void for_each_seat(Visitor visit);
  bool pass_on(Seat &seat);
  bool poll(FloatAdopter &floats);
  void watch(Nanoseconds now, FloatAdopter &floats);
  void serve();
  void run();
  bool end_thread(Nanoseconds deadline);

  // What owners read on their fast paths. It changes rarely.
  alignas(separation) std::atomic<uint32_t> sleeping_{0}; // The futex: any owner may clear it.
  std::atomic<bool> is_running_{false};
  std::atomic<bool> should_end_{false};
  std::atomic<uint32_t> thread_id_{0};
  std::atomic<Nanoseconds> rests_until_{0};
  std::array<std::atomic<uint64_t>, seats.size() / 64> served_{}; // A bit for each of `seats`.
  thrd_t thread_{};
  Stack stack_;

  alignas(separation) std::atomic<bool> is_expected_{false};

  // The helper's own: where a slice that is cut short leaves off.
  alignas(separation) std::array<void *, 5> recovery_point_{};
  Channel *volatile current_ = nullptr;
  volatile bool is_reporting_ = false;
};

} // namespace sidecheck
