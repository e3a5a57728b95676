// SPDX-License-Identifier: MIT
// What the system says about its CPUs. Whatever cannot be read counts as no objection to a helper.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sidecheck {

// The directory that stands for "/" above /proc/loadavg, /proc/self/cgroup and /sys. Tests move it.
inline const char *system_root = "";

class CpuSet {
public:
  static constexpr int capacity = 8192; // The most that Linux can be built for.

  // Those on which the calling thread may run.
  static CpuSet allowed();
  static CpuSet online();
  // Those that share the last cache of CPU.
  static CpuSet near(int cpu);

  void add(int cpu) { words_[cpu / 64] |= uint64_t{1} << cpu % 64; }
  void remove(int cpu) { words_[cpu / 64] &= ~(uint64_t{1} << cpu % 64); }
  bool has(int cpu) const { return (words_[cpu / 64] >> cpu % 64 & 1) != 0; }
  int size() const;
  void intersect(const CpuSet &other);

  // Lets THREAD run only on these, and says whether the system agreed.
  bool confine(int thread) const;

private:
  // Reads a list such as "0-3,8".
  static CpuSet listed_in(const char *path);

  std::array<uint64_t, capacity / 64> words_{};
};

// How many CPUs are idle at this instant: negative if threads are queueing.
int idle_cpus();

// How many threads can run all the time within the quota of every cgroup, v1 or v2, that holds the
// process. Three quarters of a CPU count as one.
int cpu_quota();

} // namespace sidecheck
