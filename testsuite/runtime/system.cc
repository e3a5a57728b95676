// SPDX-License-Identifier: GPL-3.0-or-later
// What libhelper reads of the machine, and how many helpers it starts.

#include "scenario.h"

#include "cpus.h"
#include "environment.h"
#include "owner.h"
#include "pool.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>
#include <thread>

namespace sidecheck::test {
namespace {

constexpr int no_quota = CpuSet::capacity;

int quota_with(const std::string &mounts, const char *groups,
               std::map<std::string, std::string> files) {
  // The first line is longer than libhelper's buffer.
  files["proc/self/mountinfo"] =
      "1 0 0:1 / / rw - overlay overlay " + std::string(3000, 'x') + "\n" + mounts;
  files["proc/self/cgroup"] = groups;
  fake_system(files);
  return cpu_quota();
}

SCENARIO(quota_of_version_2_is_read, passes) {
  const auto quota = [](const std::string &file, const char *text) {
    return quota_with("2 1 0:2 / /sys/fs/cgroup rw shared:9 - cgroup2 cgroup2 rw\n", "0::/a/b\n",
                      {{"sys/fs/cgroup/" + file, text}});
  };
  REQUIRE(quota("a/b/cpu.max", "max 100000\n") == no_quota);
  REQUIRE(quota("other/cpu.max", "100000 100000\n") == no_quota);
  REQUIRE(quota("a/b/cpu.max", "175000 100000\n") == 2);
  REQUIRE(quota("a/b/cpu.max", "150000 100000\n") == 1);
  REQUIRE(quota("a/cpu.max", "600000 100000\n") == 6);
  REQUIRE(quota("cpu.max", "50000 100000\n") == 0);
}

SCENARIO(quota_of_version_1_is_read, passes) {
  const auto quota = [](const char *text) {
    return quota_with(
        "2 1 0:2 / /set rw - cgroup cgroup rw,cpuset\n"
        "3 1 0:3 / /time rw - cgroup cgroup rw,cpu,cpuacct\n",
        "3:cpuset:/\n2:cpu,cpuacct:/job\n0::/\n",
        {{"time/job/cpu.cfs_quota_us", text}, {"time/job/cpu.cfs_period_us", "100000\n"}});
  };
  REQUIRE(quota("-1\n") == no_quota && quota("400000\n") == 4 && quota("100000\n") == 1);
}

SCENARIO(cgroup_is_found_wherever_it_is_mounted, passes) {
  REQUIRE(quota_with("2 1 0:2 /pod /my\\040groups rw - cgroup2 none rw", "0::/pod/app\n",
                     {{"my groups/app/cpu.max", "300000 100000\n"}}) == 3);
  REQUIRE(quota_with("2 1 0:2 /pod /g rw - cgroup2 none rw\n", "0::/pod\n",
                     {{"g/cpu.max", "100000 100000\n"}}) == 1);
  REQUIRE(quota_with("nonsense\n\n", "nonsense", {}) == no_quota);
}

SCENARIO(thousands_of_cpus_are_counted, passes) {
  const std::string cpus = "sys/devices/system/cpu/";
  fake_system({{cpus + "online", "0-1023,2048-4095,8191\n"},
               {cpus + "cpu3000/cache/index3/shared_cpu_list", "3000-3007,4000\n"},
               {cpus + "cpu7/cache/index2/shared_cpu_list", "6-7\n"},
               {"proc/loadavg", "0.31 0.39 0.18 2000/9000 8798\n"}});
  REQUIRE(CpuSet::online().size() == 3073 && idle_cpus() == 1073);
  REQUIRE(CpuSet::near(3000).size() == 9 && CpuSet::near(3000).has(4000));
  REQUIRE(CpuSet::near(7).size() == 2 && CpuSet::near(8).size() == 0);
}

SCENARIO(small_quota_gets_no_helper, passes) {
  options.helper = HelperMode::automatic;
  for (const char *limit : {"100000 100000", "200000 100000"}) {
    const Ending ending = run_in_child([&] {
      quota_with("2 1 0:2 / /g rw - cgroup2 none rw\n", "0::/\n", {{"g/cpu.max", limit}});
      _exit(has_spare_cpu() ? 2 : 1);
    });
    REQUIRE(ending.status == *limit - '0');
  }
}

std::mutex servers_mutex;
std::set<int> servers;

bool note_server(uint64_t /*operand*/) {
  const std::lock_guard lock(servers_mutex);
  servers.insert(gettid());
  return holds(0);
}

SCENARIO(threads_get_helpers_of_their_own_up_to_the_cap, passes) {
  options.helpers = 3;
  std::array<std::thread, 5> threads;
  std::set<Helper *> helpers;
  for (std::thread &thread : threads)
    thread = std::thread([&] {
      check_costly(holds, 0);
      fence();
      wait_for([&] { return runs_on_helper == threads.size(); });
      const std::lock_guard lock(servers_mutex);
      helpers.insert(&own_helper());
    });
  for (std::thread &thread : threads)
    thread.join();
  REQUIRE(helpers.size() == 3);
}

SCENARIO(helper_stays_off_its_owners_cpu, passes) {
  share_with_helper();
  cpu_set_t cpus;
  REQUIRE(sched_getaffinity(own_helper().thread_id(), sizeof cpus, &cpus) == 0);
  REQUIRE(CPU_COUNT(&cpus) < CpuSet::allowed().size());
}

// docs/runtime.md states how much stack a fiber must have to spare.
SCENARIO(starting_a_helper_takes_little_stack, passes) {
  skip_under_thread_sanitizer();
  options.helper = HelperMode::automatic;
  quota_with("2 1 0:2 / /g rw - cgroup2 none rw\n", "0::/a\n", {{"g/cpu.max", "max 100000"}});
  alignas(16) static std::array<char, size_t{64} * 1024> stack;
  call_on_stack(
      nullptr, [](void *) { prepare_to_offload(); }, stack.end());
  const char *deepest = std::find_if(stack.begin(), stack.end(), [](char c) { return c != 0; });
  REQUIRE(owner.channel && stack.end() - deepest < 10 * 1024);
}

SCENARIO(each_helper_recovers_from_its_own_failures, reports(1)) {
  options.helpers = 2;
  share_with_helper();
  options.helper = HelperMode::always;
  const StuckHelper stuck;
  std::thread([] {
    check_costly([](uint64_t check) -> bool { fail(check); }, 1);
    fence();
  }).join();
}

// Changing the cap makes the second thread leave the first one's helper, and come back.
SCENARIO(channel_changes_helper_with_jobs_under_way, passes) {
  share_with_helper();
  options.helper = HelperMode::always;
  std::thread([] {
    for (int round = 0; round < 40; ++round) {
      options.helpers = 1 + round % 2;
      for (int job = 0; job < 5; ++job)
        check_costly(note_server, 0);
      REQUIRE(prepare_to_offload());
      check_costly(note_server, 0);
      if (round % 3 == 0)
        fence();
    }
    fence();
  }).join();
  REQUIRE(runs_on_helper == 240 && runs_on_owner == 0 && servers.size() > 1);
}

} // namespace
} // namespace sidecheck::test
