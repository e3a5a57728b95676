// SPDX-License-Identifier: MIT
// SIDECHECK_OPTIONS, and the counts that stats=1 prints.
#pragma once

#include "machine.h"

#include <atomic>

namespace sidecheck {

constexpr int max_helpers = 256;

enum class HelperMode : uint8_t { automatic, off, always };

struct alignas(separation) Options {
  HelperMode helper = HelperMode::automatic;
  bool is_helper_idle = false; // helper=idle, which is otherwise helper=always.
  bool stats = false;
  int helpers = 0; // The most that may run, unless it is 0.
  int cpu = -1;    // Where the helper is pinned, if anywhere.
};

struct Stats {
  alignas(separation) std::atomic<uint64_t> on_helper{0};
  alignas(separation) std::atomic<uint64_t> on_main{0};
  std::atomic<uint64_t> waits{0};
};

inline Options options;
inline Stats stats;

// Sets `options` from the environment. A bad pair gets one line on stderr and is ignored.
void read_options();

void print_stats();

// Whether every threshold is skipped.
inline bool helper_forced() {
  return options.helper == HelperMode::always;
}

// Whether an owner waits where it would otherwise help.
inline bool owner_waits() {
  return helper_forced() && !options.is_helper_idle;
}

inline void count(std::atomic<uint64_t> &counter, uint64_t jobs = 1) {
  if (options.stats)
    counter.fetch_add(jobs, std::memory_order_relaxed);
}

} // namespace sidecheck
