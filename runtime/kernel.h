// SPDX-License-Identifier: MIT
// System calls, made without libc. ISO C leaves names such as `read` and `mmap` to the program, so
// a call by name could reach the program's own function. These also leave errno alone, and are not
// cancellation points.
#pragma once

#include "machine.h"

#include <atomic>
#include <csignal>
#include <ctime>

#include <linux/futex.h>
#include <linux/membarrier.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>

namespace sidecheck::kernel {

// Returns the result, or minus the error's number.
template <typename... Arguments> long call(long number, Arguments... arguments) {
  return enter_kernel(number, {(long)arguments...}); // Integers, enumerators and pointers alike.
}

inline int process_id() {
  return static_cast<int>(call(SYS_getpid));
}

inline int thread_id() {
  return static_cast<int>(call(SYS_gettid));
}

inline int current_cpu() {
  unsigned cpu = 0;
  call(SYS_getcpu, &cpu);
  return static_cast<int>(cpu);
}

// Exact, but far slower than `read_clock`.
inline Nanoseconds time(clockid_t clock = CLOCK_MONOTONIC) {
  timespec time{};
  call(SYS_clock_gettime, clock, &time);
  return time.tv_sec * second + time.tv_nsec;
}

// The CPU time of a thread of this process. The clock's number is built as Linux's ABI lays down.
inline Nanoseconds cpu_time(int thread) {
  return time(static_cast<clockid_t>(~static_cast<unsigned>(thread) << 3 | 6));
}

inline rlim_t limit(int resource) {
  rlimit limits{RLIM_INFINITY, RLIM_INFINITY};
  call(SYS_getrlimit, resource, &limits);
  return limits.rlim_cur;
}

// Returns zero-filled memory, or null.
inline char *map(size_t bytes, int protection, int flags = 0) {
  flags |= MAP_PRIVATE | MAP_ANONYMOUS;
#ifdef __SANITIZE_THREAD__ // The sanitizer must learn that the addresses are in new use.
  const auto address = reinterpret_cast<long>(mmap(nullptr, bytes, protection, flags, -1, 0));
#else
  const long address = call(SYS_mmap, 0, bytes, protection, flags, -1, 0);
#endif
  return address < 0 ? nullptr : reinterpret_cast<char *>(address);
}

inline void unmap(void *address, size_t bytes) {
  call(SYS_munmap, address, bytes);
}

using Signals = uint64_t;

constexpr Signals signal_bit(int signal) {
  return Signals{1} << (signal - 1);
}

// Returns the signals that were blocked before.
inline Signals change_blocked_signals(int how, Signals signals) {
  Signals before = 0;
  call(SYS_rt_sigprocmask, how, &signals, &before, sizeof signals);
  return before;
}

// Sleeps while WORD holds VALUE, for at most TIMEOUT, which is below a second.
inline void wait(std::atomic<uint32_t> &word, uint32_t value, Nanoseconds timeout) {
  const timespec limit{0, timeout};
  call(SYS_futex, &word, FUTEX_WAIT_PRIVATE, value, &limit);
}

inline void wake_one(std::atomic<uint32_t> &word) {
  call(SYS_futex, &word, FUTEX_WAKE_PRIVATE, 1);
}

// Makes visible whatever other threads stored before a plain store that this thread has seen.
inline bool see_earlier_stores() {
  return stores_are_ordered || call(SYS_membarrier, MEMBARRIER_CMD_GLOBAL, 0) == 0;
}

} // namespace sidecheck::kernel

namespace sidecheck {

constexpr Nanoseconds no_deadline = INT64_MAX;

class Mutex {
public:
  // Says whether it was taken before DEADLINE, by `kernel::time`.
  bool lock(Nanoseconds deadline = no_deadline) {
    if (uint32_t expected = vacant; state_.compare_exchange_strong(expected, held))
      return true;
    while (state_.exchange(contended) != vacant) {
      if (kernel::time() >= deadline)
        return false;
      kernel::wait(state_, contended, 100 * millisecond);
    }
    return true;
  }

  void unlock() {
    if (state_.exchange(vacant) == contended)
      kernel::wake_one(state_);
  }

private:
  static constexpr uint32_t vacant = 0, held = 1, contended = 2;
  std::atomic<uint32_t> state_{vacant};
};

// Waits for a helper to finish a slice, and gives up the CPU in case that is what it lacks.
template <typename Condition> void spin_until(Condition condition) {
  constexpr unsigned spins_between_yields = 2048;
  for (unsigned spins = 1; !condition(); ++spins) {
    if (spins % spins_between_yields == 0)
      kernel::call(SYS_sched_yield);
    else
      relax();
  }
}

} // namespace sidecheck
