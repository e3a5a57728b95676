// SPDX-License-Identifier: MIT

#include "cpus.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <sched.h>
#include <sys/sysinfo.h>
#include <unistd.h>

namespace sidecheck {
namespace {

// Buffers are small, since they live on a program thread's stack.
using Path = std::array<char, 512>;

// The start of a file as a string, empty if it cannot be read. Allocates nothing.
template <size_t Size> std::array<char, Size> read_file(const char *path) {
  std::array<char, Size> text{};
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file >= 0) {
    if (read(file, text.data(), Size - 1) < 0)
      text[0] = '\0';
    close(file);
  }
  return text;
}

// Whether GROUP grants at least a CPU and three quarters. "max" and -1 mean no limit.
bool group_allows_helper(const char *root, const char *controllers, const char *group) {
  const auto setting = [&](const char *name) {
    Path path;
    snprintf(path.data(), path.size(), "%s/sys/fs/cgroup/%s%s/%s", root, controllers, group, name);
    return read_file<64>(path.data());
  };
  const bool version2 = *controllers == '\0';
  const auto limit = setting(version2 ? "cpu.max" : "cpu.cfs_quota_us");
  char *rest = nullptr;
  const long quota = strtol(limit.data(), &rest, 10);
  if (quota <= 0)
    return true;
  const long period = strtol(version2 ? rest : setting("cpu.cfs_period_us").data(), nullptr, 10);
  return quota >= period + period / 4 * 3;
}

bool controls_cpu(const char *controllers) {
  std::array<char, 128> list;
  snprintf(list.data(), list.size(), ",%s,", controllers);
  return *controllers == '\0' || strstr(list.data(), ",cpu,");
}

} // namespace

bool affinity_allows_helper(int helper_cpu) {
  cpu_set_t cpus;
  if (sched_getaffinity(0, sizeof cpus, &cpus) != 0)
    return true;
  if (helper_cpu >= 0)
    CPU_SET(helper_cpu, &cpus);
  return CPU_COUNT(&cpus) >= 2;
}

bool quota_allows_helper(const char *root) {
  Path path;
  snprintf(path.data(), path.size(), "%s/proc/self/cgroup", root);
  auto memberships = read_file<3072>(path.data());
  char *lines = memberships.data();
  while (char *group = strsep(&lines, "\n")) { // Each line is ID:CONTROLLERS:GROUP.
    strsep(&group, ":");
    const char *controllers = strsep(&group, ":");
    if (!group || !controls_cpu(controllers))
      continue;
    // Any ancestor may set the limit; in a container only the topmost is visible.
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
      *end = '\0';
      if (!group_allows_helper(root, controllers, group))
        return false;
    }
  }
  return true;
}

bool some_cpu_is_idle(bool awake) {
  const auto load = read_file<128>("/proc/loadavg"); // "0.31 0.39 0.18 RUNNABLE/144 8798"
  const char *slash = strchr(load.data(), '/');
  const auto *space =
      slash ? static_cast<const char *>(memrchr(load.data(), ' ', slash - load.data())) : nullptr;
  return !space || strtol(space, nullptr, 10) - (awake ? 1 : 0) < get_nprocs();
}

} // namespace sidecheck
