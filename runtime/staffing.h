// SPDX-License-Identifier: MIT
// Which helper should serve a thread. This is a pure function, so that tests can simulate machines
// far larger than their own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>

namespace sidecheck {

struct HelperLoad {
  int16_t owners = 0;      // The other threads that are sending it work.
  bool is_awake = false;   // It holds a CPU already.
  bool is_resting = false; // It has lately had to share its CPU.
};

// A helper that is shared more widely delays each owner by more than it takes off them.
constexpr int most_sharers = 2;

// Chooses among COUNT helpers, started or not, for a thread that now has CURRENT, or -1. A thread
// gets a helper to itself while there are IDLE_CPUS, shares the least busy one when there are none,
// and goes without when that number is negative, or when each has SHARERS already.
inline std::optional<int> choose_helper(const HelperLoad *helpers, int count, int current,
                                        int idle_cpus, int sharers = most_sharers) {
  // One that rests shows that the CPUs which look idle are of no use to this process.
  if (std::any_of(helpers, helpers + count, [](HelperLoad load) { return load.is_resting; }))
    idle_cpus = std::min(idle_cpus, 0);
  const auto rank = [&](int i) {
    return std::tuple(helpers[i].owners, i != current, !helpers[i].is_awake);
  };
  std::optional<int> best;
  for (int i = 0; i < count; ++i)
    if (!helpers[i].is_resting && helpers[i].owners < sharers &&
        idle_cpus >= (helpers[i].is_awake ? 0 : 1) && (!best || rank(i) < rank(*best)))
      best = i;
  return best;
}

} // namespace sidecheck
