// SPDX-License-Identifier: MIT
// What the system says about a second CPU. Whatever cannot be read counts as no objection.
#pragma once

#include <sched.h>

namespace sidecheck {

// Whether the calling thread and the helper, pinned to HELPER_CPU unless that is negative, may run
// on different CPUs.
bool affinity_allows_helper(int helper_cpu);

// Whether every cgroup that holds the process, v1 or v2, grants enough time for two threads.
// Tests pass a ROOT that stands for "/".
bool quota_allows_helper(const char *root = "");

// Whether a CPU is idle at this instant, or would be without a helper that is AWAKE.
bool some_cpu_is_idle(bool awake);

// Keeps the helper off its owner's CPU. The kernel often starts or wakes a thread there although
// another is idle, above all in a virtual machine, and takes milliseconds to part the two.
class Elbowroom {
public:
  // The thread that starts the helper calls this, and gets the CPUs to start it on, or null.
  const cpu_set_t *begin(int owner_cpu);

  // The helper calls this. A negative OWNER_CPU gives it all CPUs back.
  void keep_off(int owner_cpu);

private:
  void choose(int owner_cpu);

  cpu_set_t allowed_, chosen_;
  int avoided_;
};

} // namespace sidecheck
