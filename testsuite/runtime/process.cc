// SPDX-License-Identifier: GPL-3.0-or-later
// Threads, fork, exit, and a system that says no.

#include "scenario.h"

#include "cpus.h"
#include "environment.h"
#include "owner.h"

#include <csetjmp>
#include <cstdlib>
#include <fstream>
#include <shared_mutex>
#include <thread>
#include <vector>

#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace sidecheck::test {
namespace {

void check_and_join() {
  check_cheap(holds, 0);
  check_costly(holds, 0);
  fence();
}

SCENARIO(threads_come_and_go, passes) {
  for (int wave = 0; wave < 10; ++wave) {
    std::vector<std::thread> threads(6);
    for (std::thread &thread : threads)
      thread = std::thread(check_and_join);
    for (std::thread &thread : threads)
      thread.join();
  }
  REQUIRE(runs_on_helper == 120);
}

SCENARIO(threads_beyond_the_table_check_in_place, passes) {
  skip_under_thread_sanitizer();
  std::atomic<size_t> finished = 0;
  std::shared_mutex gate;
  gate.lock();
  std::vector<std::thread> threads(seats.size() + 6);
  for (std::thread &thread : threads)
    thread = std::thread([&] {
      check_and_join();
      ++finished;
      const std::shared_lock wait(gate);
    });
  wait_for([&] { return finished == threads.size(); });
  gate.unlock();
  for (std::thread &thread : threads)
    thread.join();
  REQUIRE(runs_on_helper == 2 * seats.size());
}

SCENARIO(memory_and_helper_end_with_their_threads, passes) {
  skip_under_thread_sanitizer();
  const int threads = thread_count();
  Channel *channel = nullptr;
  const auto body = [&] {
    check_and_join();
    channel = owner.channel;
    REQUIRE(is_mapped(channel));
  };
  std::thread(body).join();
  REQUIRE(!is_mapped(channel));
  wait_for([&] { return thread_count() == threads; });

  check_and_join();
  std::thread(body).join();
  wait_for([&] { return !is_mapped(channel); });
}

SCENARIO(process_ends_after_pthread_exit_in_main, (Ending{9, ""})) {
  skip_under_thread_sanitizer();
  atexit([] {
    check_and_join();
    _exit(on_helper() ? 1 : 9);
  });
  check_and_join();
  pthread_exit(nullptr);
}

SCENARIO(cancellation_waits_for_the_programs_own_point, passes) {
  pthread_t thread{};
  const auto body = [](void *) -> void * {
    pthread_cancel(pthread_self());
    check_and_join();
    pthread_testcancel();
    return nullptr;
  };
  void *result = nullptr;
  pthread_create(&thread, nullptr, body, nullptr);
  pthread_join(thread, &result);
  REQUIRE(result == PTHREAD_CANCELED && runs_on_helper == 2);
  check_and_join();
}

SCENARIO(exit_does_not_wait_for_busy_threads, (Ending{9, ""})) {
  std::thread([] {
    for (;;)
      check_and_join();
  }).detach();
  wait_for([] { return runs_on_helper > 10; });
  exit(9);
}

SCENARIO(exit_reports_a_check_that_another_thread_overtook, reports(1)) {
  std::atomic<bool> sent = false;
  std::thread([&] {
    check_cheap(fails, 1);
    sent = true;
    pause();
  }).detach();
  wait_for([&] { return sent.load(); });
  exit(0);
}

// As gfortran's does.
SCENARIO(handler_that_exits_is_called_once, (Ending{2, "!"})) {
  const auto exits = [](const void *, int report) -> uint64_t {
    if (report != 0 && write(STDERR_FILENO, "!", 1) == 1)
      exit(2);
    return 0;
  };
  auto *job = static_cast<sidecheck_slice_fn *>(begin_costly_job(8));
  *job = exits;
  sidecheck_publish(job + 1);
  fence();
}

SCENARIO(check_in_an_atexit_handler_is_reported, reports(1)) {
  check_and_join();
  atexit([] {
    check_cheap(fails, 1);
    fence();
  });
}

sigjmp_buf escape;

SCENARIO(checks_survive_a_jump_out_of_abort,
         (Ending{-SIGABRT, reports(1).errors + reports(2).errors})) {
  skip_under_thread_sanitizer();
  std::signal(SIGABRT, [](int) { siglongjmp(escape, 1); });
  if (sigsetjmp(escape, 1) == 0) {
    check_cheap(fails, 1);
    fence();
  }
  std::signal(SIGABRT, SIG_DFL);
  check_and_join();
  check_cheap(fails, 2);
  fence();
}

SCENARIO(child_gets_a_helper_of_its_own_at_any_moment, passes) {
  skip_under_thread_sanitizer();
  if (const char *emulator = getenv("TARGET_RUNNER"); emulator && *emulator)
    skip(); // QEMU cannot start a thread in the child of a threaded process.
  std::atomic<bool> done = false;
  std::thread churn([&] {
    while (!done)
      std::thread(check_and_join).join();
  });
  for (int i = 0; i < 30; ++i) {
    if (i == 15)
      check_and_join();
    const Ending ending = run_in_child([] {
      runs_on_helper = 0;
      check_and_join();
      REQUIRE(runs_on_helper == 2);
      check_cheap(fails, 1);
      fence();
    });
    REQUIRE(ending == reports(1));
  }
  done = true;
  churn.join();
}

// As a signal handler may.
SCENARIO(child_forked_with_jobs_pending_settles_them, passes) {
  skip_under_thread_sanitizer();
  const StuckHelper stuck;
  check_costly(holds, 0);
  const Ending ending = run_in_child([] {
    check_cheap(fails, 1);
    fence();
  });
  REQUIRE(ending == reports(1));
  StuckHelper::release();
  fence();
}

SCENARIO(child_forked_without_handlers_neither_starts_nor_awaits_a_helper, passes) {
  skip_under_thread_sanitizer();
  const auto fork_unannounced = [](void (*body)()) {
    const auto child = static_cast<pid_t>(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0));
    if (child == 0) {
      body();
      _exit(0);
    }
    int status = -1;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
  };
  fork_unannounced([] {
    check_and_join();
    REQUIRE(runs_on_owner == 2);
  });
  check_and_join();
  const Nanoseconds start = read_clock();
  fork_unannounced([] { exit(0); });
  REQUIRE(read_clock() - start < second);
}

SCENARIO(exec_inherits_nothing, (Ending{-SIGTERM, ""})) {
  check_and_join();
  execl("/bin/sh", "sh", "-c", "kill -TERM $$", nullptr);
}

cpu_set_t allowed_cpus() {
  cpu_set_t cpus;
  sched_getaffinity(0, sizeof cpus, &cpus);
  return cpus;
}

int pin_to_current_cpu() {
  const int cpu = sched_getcpu();
  cpu_set_t cpus;
  CPU_ZERO(&cpus);
  CPU_SET(cpu, &cpus);
  REQUIRE(sched_setaffinity(0, sizeof cpus, &cpus) == 0);
  return cpu;
}

void require_checks_in_place() {
  check_and_join();
  REQUIRE(runs_on_owner == 2 && !owner.channel && run_ahead(scan_until, 100, 100, 10) == 0);
  check_cheap(fails, 1);
}

SCENARIO(one_cpu_leaves_checks_in_place, reports(1)) {
  pin_to_current_cpu();
  require_checks_in_place();
}

SCENARIO(pinned_helper_serves_a_pinned_thread, passes) {
  const cpu_set_t cpus = allowed_cpus();
  const int own = pin_to_current_cpu();
  for (options.cpu = 0; options.cpu == own || !CPU_ISSET(options.cpu, &cpus);)
    ++options.cpu;
  check_costly([](uint64_t cpu) { return sched_getcpu() == static_cast<int>(cpu); }, options.cpu);
  fence();
}

SCENARIO(forbidden_cpu_leaves_checks_in_place,
         (Ending{-SIGABRT,
                 "sidecheck: checks stay in place: this process may not use 'cpu=8191' of "
                 "SIDECHECK_OPTIONS\n" +
                     reports(1).errors})) {
  options.cpu = CpuSet::capacity - 1;
  require_checks_in_place();
}

SCENARIO(blocked_fault_leaves_checks_in_place, reports(1)) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGSEGV);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  require_checks_in_place();
}

SCENARIO(ignored_fault_leaves_checks_in_place, reports(1)) {
  std::signal(SIGTRAP, SIG_IGN);
  require_checks_in_place();
}

int arena_count() {
  char *text = nullptr;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  malloc_info(0, stream);
  fclose(stream);
  int arenas = 0;
  for (const char *at = text; (at = strstr(at + 1, "<heap nr"));)
    ++arenas;
  return arenas;
}

SCENARIO(thread_that_gets_a_buffer_gets_no_arena, passes) {
  skip_under_thread_sanitizer();
  check_and_join();
  pthread_t thread{};
  pthread_create(
      &thread, nullptr, [](void *) -> void * { return check_and_join(), nullptr; }, nullptr);
  pthread_join(thread, nullptr);
  REQUIRE(runs_on_helper == 4 && arena_count() == 1);
}

// Lets the address space grow by no more than BYTES.
void limit_growth(rlim_t bytes) {
  skip_under_thread_sanitizer();
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlimit limit{pages * getpagesize() + bytes, RLIM_INFINITY};
  REQUIRE(setrlimit(RLIMIT_AS, &limit) == 0);
  if (mmap(nullptr, 2 * bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0) != MAP_FAILED)
    skip(); // An emulator ignores the limit.
}

SCENARIO(refused_buffer_leaves_checks_in_place, reports(1)) {
  limit_growth(sizeof(Channel) * 3 / 4);
  require_checks_in_place();
}

SCENARIO(helper_leaves_limited_memory_to_the_program, passes) {
  constexpr size_t room = size_t{1200} << 20;
  const rlimit unlimited{RLIM_INFINITY, RLIM_INFINITY};
  if (setrlimit(RLIMIT_STACK, &unlimited) != 0)
    skip();
  limit_growth(room);
  check_and_join();
  REQUIRE(runs_on_helper == 2);
  REQUIRE(mmap(nullptr, room / 10 * 9, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0) != MAP_FAILED);
}

SCENARIO(unaffordable_stack_leaves_checks_in_place, reports(1)) {
  const rlimit large{rlim_t{256} << 20, RLIM_INFINITY};
  if (setrlimit(RLIMIT_STACK, &large) != 0)
    skip();
  limit_growth(size_t{1200} << 20);
  require_checks_in_place();
}

SCENARIO(tight_memory_leaves_checks_in_place, reports(1)) {
  limit_growth(size_t{200} << 20);
  require_checks_in_place();
}

SCENARIO(refused_thread_leaves_checks_in_place, reports(1)) {
  skip_under_thread_sanitizer();
  pthread_attr_t impossible;
  pthread_attr_init(&impossible);
  pthread_attr_setstacksize(&impossible, size_t{1} << 60);
  REQUIRE(pthread_setattr_default_np(&impossible) == 0);
  require_checks_in_place();
}

} // namespace
} // namespace sidecheck::test
