// SPDX-License-Identifier: GPL-3.0-or-later
// Runs the scenarios whose names contain the argument, or all of them.

#include "scenario.h"

#include "cpus.h"
#include "environment.h"

#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <thread>
#include <vector>

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace sidecheck::test {
namespace {

constexpr int skip_status = 77;

struct Scenario {
  const char *name;
  void (*body)();
  Ending ending;
};

std::vector<Scenario> &scenarios() {
  static std::vector<Scenario> all;
  return all;
}

struct Job {
  sidecheck_slice_fn slice;
  Predicate predicate;
  uint64_t operand;
};

uint64_t slice(const void *data, int report) {
  const Job &job = *static_cast<const Job *>(data);
  if (job.predicate(job.operand))
    return sizeof job;
  if (report != 0)
    fail(job.operand);
  return 0;
}

struct DivisibleJob {
  sidecheck_slice_fn slice;
  uint64_t from, to;
  Predicate predicate;
};

uint64_t divisible_slice(const void *data, int report) {
  const auto &job = *static_cast<const DivisibleJob *>(data);
  for (uint64_t unit = job.from; unit < job.to; ++unit)
    if (const Job one{slice, job.predicate, unit}; slice(&one, report) == 0)
      return 0;
  return sizeof job;
}

void check(void *room, void (*end)(void *), Predicate predicate, uint64_t operand) {
  if (room)
    end(new (room) Job{slice, predicate, operand} + 1);
  else if (!predicate(operand))
    fail(operand);
}

std::atomic<bool> helper_is_stuck;

// Holds the fake systems of one run.
const std::filesystem::path scratch =
    std::filesystem::temp_directory_path() / ("sidecheck-scenarios-" + std::to_string(getpid()));

} // namespace

Ending reports(uint64_t check, const char *thread) {
  return {-SIGABRT, "check " + std::to_string(check) + " failed on " + thread + "\n"};
}

Ending run_in_child(const std::function<void()> &body) {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], STDERR_FILENO);
    body();
    exit(0);
  }
  close(ends[1]);
  Ending ending;
  for (char c = 0; read(ends[0], &c, 1) == 1;)
    ending.errors += c;
  close(ends[0]);
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  ending.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  // An emulator announces a fatal signal.
  ending.errors.resize(std::min(ending.errors.size(), ending.errors.find("qemu: uncaught")));
  return ending;
}

bool add_scenario(const char *name, void (*body)(), const Ending &ending) {
  scenarios().push_back({name, body, ending});
  return true;
}

void unmet(const char *condition, const char *file, int line) {
  dprintf(STDERR_FILENO, "%s:%d: not true: %s\n", file, line, condition);
  _exit(1);
}

void skip() {
  _exit(skip_status);
}

void skip_under_thread_sanitizer() {
#ifdef __SANITIZE_THREAD__
  skip();
#endif
}

void share_with_helper() {
  check_costly([](uint64_t) { return on_helper(); }, 0);
  fence();
  options.helper = HelperMode::automatic;
}

void fake_system(const std::map<std::string, std::string> &files) {
  static int systems;
  const std::filesystem::path root = scratch / std::to_string(getpid()) / std::to_string(++systems);
  for (const auto &[name, text] : files) {
    create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  system_root = strdup(root.c_str());
}

void fake_idle_cpus(int count) {
  fake_system({{"sys/devices/system/cpu/online", "0-99\n"},
               {"proc/loadavg", "0.1 0.2 0.3 " + std::to_string(100 - count) + "/500 9\n"}});
}

bool is_mapped(void *address) {
  return msync(address, 1, MS_ASYNC) == 0;
}

bool on_helper() {
  thread_local int known = -1;
  if (known < 0) {
    std::array<char, 16> name{};
    prctl(PR_GET_NAME, name.data());
    known = strcmp(name.data(), "sidecheck") == 0 ? 1 : 0;
  }
  return known == 1;
}

int thread_count() {
  const std::filesystem::directory_iterator tasks("/proc/self/task");
  return static_cast<int>(std::distance(begin(tasks), end(tasks)));
}

void sleep_for_microseconds(long microseconds) {
  std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
}

void wait_for(const std::function<bool()> &condition) {
  while (!condition())
    sleep_for_microseconds(100);
}

void check_cheap(Predicate predicate, uint64_t operand) {
  check(begin_cheap_job(sizeof(Job)), end_cheap_job, predicate, operand);
}

void check_costly(Predicate predicate, uint64_t operand) {
  check(begin_costly_job(sizeof(Job)), sidecheck_publish, predicate, operand);
}

bool dispatch(Predicate predicate, uint64_t units, bool is_early) {
  void *room = begin_costly_job(sizeof(DivisibleJob));
  return room &&
         sidecheck_dispatch(room, new (room) DivisibleJob{divisible_slice, 0, 0, predicate} + 1,
                            units, is_early ? 1 : 0) != 0;
}

void fail(uint64_t check) {
  sidecheck_failing();
  dprintf(STDERR_FILENO, "check %" PRIu64 " failed on %s\n", check,
          on_helper() ? "the helper" : "its owner");
  abort();
}

bool holds(uint64_t /*operand*/) {
  (on_helper() ? runs_on_helper : runs_on_owner).fetch_add(1, std::memory_order_relaxed);
  return true;
}

bool fails(uint64_t /*operand*/) {
  return false;
}

StuckHelper::StuckHelper() {
  check_costly(
      [](uint64_t) {
        if (on_helper()) {
          helper_is_stuck = true;
          wait_for([] { return !helper_is_stuck; });
        }
        return true;
      },
      0);
  wait_for([] { return helper_is_stuck.load(); });
}

void StuckHelper::release() {
  helper_is_stuck = false;
}

uint64_t run_ahead(sidecheck_scan_fn scan, uint64_t live_in, uint64_t trips, uint64_t strip,
                   const std::function<void(uint64_t, uint64_t)> &body) {
  uint64_t position = 0;
  if (void *handle = sidecheck_ahead_begin(scan, &live_in, sizeof live_in, trips, strip, 4)) {
    live_in = 0; // The runtime must have its own copy.
    for (uint64_t mark = 0; (mark = sidecheck_ahead_next(handle, position)) > position;
         position = mark)
      if (body)
        body(position, mark);
  }
  return position;
}

uint64_t scan_until(const void *live_ins, uint64_t from, uint64_t to) {
  const uint64_t failing = *static_cast<const uint64_t *>(live_ins);
  REQUIRE(from <= failing && from < to);
  holds(0);
  return std::min(failing, to);
}

void crash() {
  volatile int *volatile nowhere = nullptr;
  *nowhere = 0; // NOLINT(clang-analyzer-core.NullDereference)
}

} // namespace sidecheck::test

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer intercepts only POSIX threads. libhelper detaches a thread once it has ended.
extern "C" int thrd_create(pthread_t *thread, void *(*function)(void *), void *argument) {
  return pthread_create(thread, nullptr, function, argument);
}

extern "C" int thrd_detach(pthread_t thread) {
  return pthread_join(thread, nullptr);
}
#endif

int main(int argc, char **argv) {
  using namespace sidecheck;
  using namespace sidecheck::test;
  if (CpuSet::allowed().size() < 2)
    return skip_status;
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  options.helper = HelperMode::always;
  int failures = 0;
  for (const Scenario &scenario : scenarios()) {
    if (argc > 1 && !strstr(scenario.name, argv[1]))
      continue;
    const Ending ending = run_in_child([&] {
      const char *seconds = getenv("SCENARIO_SECONDS");
      alarm(seconds ? std::stoi(seconds) : 60);
      scenario.body();
    });
    const bool failed = ending.status != skip_status && !(ending == scenario.ending);
    printf("%s: %s\n",
           failed                         ? "FAIL"
           : ending.status == skip_status ? "SKIP"
                                          : "PASS",
           scenario.name);
    if (failed)
      printf("status %d, stderr:\n%s", ending.status, ending.errors.c_str());
    failures += failed ? 1 : 0;
  }
  remove_all(scratch);
  return failures == 0 ? 0 : 1;
}
