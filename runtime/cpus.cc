// SPDX-License-Identifier: MIT

#include "cpus.h"

#include "kernel.h"
#include "text.h"

#include <algorithm>

namespace sidecheck {
namespace {

constexpr int no_limit = CpuSet::capacity;

Text system_path(std::string_view path) {
  return Text() << system_root << path;
}

bool lists_cpu_controller(std::string_view list) {
  while (!list.empty())
    if (take_field(list, ',') == "cpu")
      return true;
  return false;
}

// In /proc/self/mountinfo a space, and a few other characters, are written in octal, as \040.
void append_unescaped(Text &text, std::string_view escaped) {
  for (text << take_field(escaped, '\\'); escaped.size() >= 3; text << take_field(escaped, '\\')) {
    const auto character = static_cast<char>(to_number({escaped.data(), 3}, 8).value_or('?'));
    text << std::string_view(&character, 1);
    escaped.remove_prefix(3);
  }
}

// The first two numbers of a cgroup's setting. "max" and -1 yield 0.
std::array<uint64_t, 2> read_setting(Text &directory, std::string_view name) {
  const size_t length = directory.view().size();
  Lines file((directory << "/" << name).c_str());
  directory.shorten(length);
  std::string_view line = file.first();
  return {to_number(take_field(line, ' ')).value_or(0), to_number(line).value_or(0)};
}

int quota_of(Text &directory, bool is_version2) {
  auto [quota, period] = read_setting(directory, is_version2 ? "cpu.max" : "cpu.cfs_quota_us");
  if (quota != 0 && !is_version2)
    period = read_setting(directory, "cpu.cfs_period_us")[0];
  if (quota == 0 || period == 0)
    return no_limit;
  return static_cast<int>(std::min<uint64_t>((quota + period / 4) / period, no_limit));
}

// Adds to DIRECTORY the way to the process's cgroup from TOP, the cgroup that is mounted there.
[[gnu::noinline]] void descend_to_own_group(Text &directory, std::string_view top,
                                            bool is_version2) {
  Text prefix;
  append_unescaped(prefix, top == "/" ? "" : top);
  Lines memberships(system_path("/proc/self/cgroup").c_str());
  while (auto line = memberships.next()) { // "ID:CONTROLLERS:GROUP"
    take_field(*line, ':');
    const std::string_view controllers = take_field(*line, ':');
    if ((is_version2 ? controllers.empty() : lists_cpu_controller(controllers)) &&
        take_prefix(*line, prefix.view()) && line->size() > 1 && line->front() == '/')
      directory << *line;
  }
}

// MOUNT is "ID PARENT DEVICE TOP DIRECTORY OPTIONS... - TYPE SOURCE CONTROLLERS".
int quota_under(std::string_view mount) {
  for (int field = 0; field < 3; ++field)
    take_field(mount, ' ');
  const std::string_view top = take_field(mount, ' '), mount_point = take_field(mount, ' ');
  while (!mount.empty() && take_field(mount, ' ') != "-")
    continue;
  const std::string_view type = take_field(mount, ' ');
  take_field(mount, ' ');
  const bool is_version2 = type == "cgroup2";
  if (!is_version2 && (type != "cgroup" || !lists_cpu_controller(mount)))
    return no_limit;

  Text directory = system_path("");
  append_unescaped(directory, mount_point);
  const size_t top_length = directory.view().size();
  descend_to_own_group(directory, top, is_version2);
  // Any ancestor may set the limit.
  int quota = quota_of(directory, is_version2);
  while (directory.view().size() > top_length) {
    directory.shorten(directory.view().rfind('/'));
    quota = std::min(quota, quota_of(directory, is_version2));
  }
  return quota;
}

} // namespace

CpuSet CpuSet::allowed() {
  CpuSet cpus;
  if (kernel::call(SYS_sched_getaffinity, 0, sizeof cpus.words_, cpus.words_.data()) < 0)
    cpus.words_.fill(UINT64_MAX);
  return cpus;
}

CpuSet CpuSet::online() {
  return listed_in(system_path("/sys/devices/system/cpu/online").c_str());
}

CpuSet CpuSet::near(int cpu) {
  CpuSet cpus;
  for (const char *cache : {"index3", "index2"}) {
    Text path = system_path("/sys/devices/system/cpu/cpu");
    if (cpus.size() == 0)
      cpus = listed_in((path << cpu << "/cache/" << cache << "/shared_cpu_list").c_str());
  }
  return cpus;
}

CpuSet CpuSet::listed_in(const char *path) {
  CpuSet cpus;
  Lines file(path);
  for (std::string_view list = file.first(); !list.empty();) {
    std::string_view range = take_field(list, ',');
    const uint64_t first = to_number(take_field(range, '-')).value_or(capacity);
    const uint64_t last = std::min<uint64_t>(to_number(range).value_or(first), capacity - 1);
    for (uint64_t cpu = first; cpu <= last; ++cpu)
      cpus.add(static_cast<int>(cpu));
  }
  return cpus;
}

int CpuSet::size() const {
  int size = 0;
  for (uint64_t word : words_)
    for (; word != 0; word &= word - 1)
      ++size;
  return size;
}

void CpuSet::intersect(const CpuSet &other) {
  for (size_t i = 0; i < words_.size(); ++i)
    words_[i] &= other.words_[i];
}

bool CpuSet::confine(int thread) const {
  return kernel::call(SYS_sched_setaffinity, thread, sizeof words_, words_.data()) == 0;
}

int idle_cpus() {
  const int online = CpuSet::online().size();
  Lines file(system_path("/proc/loadavg").c_str());
  std::string_view line = file.first(); // "0.31 0.39 0.18 RUNNABLE/144 8798"
  for (int field = 0; field < 3; ++field)
    take_field(line, ' ');
  const std::optional<uint64_t> runnable = to_number(take_field(line, '/'));
  return runnable && online != 0 ? online - static_cast<int>(*runnable) : no_limit;
}

int cpu_quota() {
  int quota = no_limit;
  Lines mounts(system_path("/proc/self/mountinfo").c_str());
  while (const auto mount = mounts.next())
    quota = std::min(quota, quota_under(*mount));
  return quota;
}

} // namespace sidecheck
