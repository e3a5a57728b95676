// SPDX-License-Identifier: MIT
// What the system says about a second CPU. Whatever cannot be read counts as no objection.
#pragma once

namespace sidecheck {

// Whether the calling thread and the helper, pinned to HELPER_CPU unless that is negative, may run
// on different CPUs.
bool affinity_allows_helper(int helper_cpu);

// Whether every cgroup that holds the process, v1 or v2, grants enough time for two threads.
// Tests pass a ROOT that stands for "/".
bool quota_allows_helper(const char *root = "");

// Whether a CPU is idle at this instant, or would be without a helper that is AWAKE.
bool some_cpu_is_idle(bool awake);

} // namespace sidecheck
