// SPDX-License-Identifier: GPL-3.0-or-later
// Crashes, hangs and signals.

#include "scenario.h"

#include "environment.h"
#include "owner.h"

#include <algorithm>
#include <array>
#include <cfenv>
#include <thread>

#include <pthread.h>
#include <sys/mman.h>
#include <sys/time.h>

namespace sidecheck::test {
namespace {

[[noreturn]] void hang() {
  for (;;)
    sleep_for_microseconds(10'000);
}

[[gnu::noinline]] bool recurse(uint64_t depth) {
  volatile bool result = depth == 0 || recurse(depth - 1);
  return result;
}

SCENARIO(crash_past_an_unpublished_failure_reports_it, reports(1)) {
  skip_under_thread_sanitizer();
  check_cheap(fails, 1);
  crash();
}

SCENARIO(crash_past_a_published_failure_reports_it, reports(1)) {
  skip_under_thread_sanitizer();
  check_costly(fails, 1);
  check_cheap(fails, 2);
  crash();
}

SCENARIO(crash_while_copying_operands_reports_the_earlier_check, reports(1)) {
  skip_under_thread_sanitizer();
  check_cheap(fails, 1);
  REQUIRE(begin_cheap_job(64));
  crash();
}

SCENARIO(crash_in_a_later_job_reports_the_earlier_check, reports(1)) {
  skip_under_thread_sanitizer();
  share_with_helper();
  const StuckHelper stuck;
  check_costly(fails, 1);
  check_costly([](uint64_t) { return crash(), true; }, 2);
  fence();
}

std::array<char, size_t{256} * 1024> signal_stack;

void use_signal_stack() {
  const stack_t stack{signal_stack.data(), 0, signal_stack.size()};
  REQUIRE(sigaltstack(&stack, nullptr) == 0);
}

SCENARIO(endless_recursion_past_a_failure_reports_it_given_a_signal_stack, reports(1)) {
  skip_under_thread_sanitizer();
  use_signal_stack();
  check_cheap(fails, 1);
  recurse(UINT64_MAX);
}

SCENARIO(fault_handler_runs_on_the_stack_that_it_asked_for, passes) {
  skip_under_thread_sanitizer();
  for (const int flags : {0, SA_ONSTACK}) {
    const Ending ending = run_in_child([&] {
      struct sigaction action {};
      action.sa_flags = flags;
      action.sa_handler = [](int) {
        stack_t stack{};
        sigaltstack(nullptr, &stack);
        _exit(stack.ss_flags);
      };
      sigaction(SIGSEGV, &action, nullptr);
      use_signal_stack();
      share_with_helper();
      crash();
    });
    REQUIRE(ending.status == (flags != 0 ? SS_ONSTACK : 0));
  }
}

SCENARIO(crash_past_passing_checks_is_a_crash, (Ending{-SIGSEGV, ""})) {
  skip_under_thread_sanitizer();
  check_costly(holds, 1);
  check_cheap(holds, 2);
  crash();
}

SCENARIO(fault_that_is_sent_still_kills, (Ending{-SIGBUS, ""})) {
  skip_under_thread_sanitizer();
  share_with_helper();
  raise(SIGBUS);
}

SCENARIO(crashing_predicate_crashes_its_owner, (Ending{9, ""})) {
  skip_under_thread_sanitizer();
  std::signal(SIGSEGV, [](int) { _exit(on_helper() ? 1 : 9); });
  check_costly([](uint64_t) { return crash(), true; }, 1);
  fence();
}

SCENARIO(overflowing_helper_leaves_the_job_to_its_owner, passes) {
  skip_under_thread_sanitizer();
  for (int i = 0; i < 2; ++i) {
    check_costly([](uint64_t) { return on_helper() ? recurse(UINT64_MAX) : holds(0); }, 1);
    check_costly(holds, 2);
    fence();
  }
  check_costly(holds, 3);
  fence();
  REQUIRE(runs_on_owner == 4 && runs_on_helper == 1);
}

// Each frame touches only its lowest page.
[[gnu::noipa]] bool recurse_in_large_frames(uint64_t depth) {
  std::array<volatile char, size_t{3} << 20> frame;
  frame[0] = 1;
  return depth == 0 || (recurse_in_large_frames(depth - 1) && frame[0] == 1);
}

SCENARIO(large_frame_does_not_jump_the_helpers_guard, passes) {
  skip_under_thread_sanitizer();
  share_with_helper();
  constexpr size_t bytes = size_t{32} << 20;
  const auto *below = static_cast<char *>(
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0));
  options.helper = HelperMode::always;
  check_costly([](uint64_t) { return on_helper() ? recurse_in_large_frames(12) : holds(0); }, 1);
  fence();
  REQUIRE(runs_on_owner == 1 && std::all_of(below, below + bytes, std::logical_not()));
}

SCENARIO(floating_point_trap_in_a_predicate_hits_its_owner, (Ending{-SIGFPE, ""})) {
  skip_under_thread_sanitizer();
  share_with_helper();
  if (feenableexcept(FE_DIVBYZERO) == -1)
    skip();
  check_costly([](uint64_t zero) { return holds(0) && 1 / static_cast<double>(zero) > 1; }, 0);
  wait_for([] { return runs_on_helper == 1; });
  fence();
}

char *guarded_page;

SCENARIO(earlier_handler_may_repair_a_fault, passes) {
  skip_under_thread_sanitizer();
  guarded_page = static_cast<char *>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0));
  struct sigaction action {};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = [](int, siginfo_t *info, void *) {
    REQUIRE(info->si_addr == guarded_page);
    mprotect(guarded_page, 1, PROT_READ | PROT_WRITE);
  };
  sigaction(SIGSEGV, &action, nullptr);
  check_cheap(holds, 1);
  *static_cast<volatile char *>(guarded_page) = 1;
  check_cheap(holds, 2);
  fence();
  REQUIRE(runs_on_helper == 2);
}

SCENARIO(hang_past_an_unpublished_failure_reports_it, reports(1, "the helper")) {
  check_costly(holds, 0);
  check_cheap(fails, 1);
  hang();
}

SCENARIO(hang_past_a_published_failure_reports_it, reports(1, "the helper")) {
  check_costly([](uint64_t check) -> bool { fail(check); }, 1);
  check_cheap(fails, 2);
  hang();
}

SCENARIO(hang_in_a_later_job_reports_the_earlier_check, reports(1, "the helper")) {
  share_with_helper();
  const StuckHelper stuck;
  check_costly(fails, 1);
  check_cheap([](uint64_t) -> bool { StuckHelper::release(), hang(); }, 2);
  fence();
}

SCENARIO(long_computation_past_passing_checks_goes_on, passes) {
  check_cheap(holds, 1);
  wait_for([] { return runs_on_helper == 1; });
  check_cheap(holds, 2);
  fence();
  REQUIRE(runs_on_helper == 3);
}

SCENARIO(helper_takes_no_signal, passes) {
  share_with_helper();
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  kill(getpid(), SIGTERM);
  sleep_for_microseconds(10'000);
  REQUIRE(sigwaitinfo(&signals, nullptr) == SIGTERM);
}

void check_in_handler(int /*signal*/) {
  check_cheap(holds, 0);
  check_costly(holds, 0);
  fence();
}

SCENARIO(handler_leaves_a_half_written_job_alone, passes) {
  std::signal(SIGUSR1, check_in_handler);
  check_cheap(holds, 0);
  void *job = begin_cheap_job(24);
  raise(SIGUSR1);
  REQUIRE(runs_on_owner == 2 && cursor() == job);
  end_cheap_job(job);
  fence();
  REQUIRE(runs_on_helper == 1);
}

SCENARIO(job_keeps_its_rounding_mode_in_a_handler, (Ending{-SIGSEGV, ""})) {
  skip_under_thread_sanitizer();
  const auto rounds_up = [](uint64_t) { return std::fegetround() == FE_UPWARD; };
  share_with_helper();
  std::signal(SIGUSR1, [](int) { fence(); });
  std::fesetround(FE_UPWARD);
  check_cheap(rounds_up, 1);
  raise(SIGUSR1);
  check_cheap(rounds_up, 2);
  crash();
}

SCENARIO(handler_never_starts_the_helper, passes) {
  skip_under_thread_sanitizer();
  for (const unsigned flags : {0U, unsigned{SA_NODEFER}, SA_NODEFER | SA_RESETHAND}) {
    const Ending ending = run_in_child([&] {
      struct sigaction action {};
      action.sa_handler = check_in_handler;
      action.sa_flags = static_cast<int>(flags);
      sigaction(SIGUSR1, &action, nullptr);
      raise(SIGUSR1);
      REQUIRE(runs_on_owner == 2 && !owner.channel);
    });
    REQUIRE(ending == passes);
  }
}

std::atomic<uint64_t> interrupts;

SCENARIO(signals_at_any_moment_lose_no_job, passes) {
  skip_under_thread_sanitizer();
  share_with_helper();
  std::signal(SIGALRM, [](int signal) {
    check_in_handler(signal);
    ++interrupts;
  });
  itimerval timer{{0, 50}, {0, 50}};
  setitimer(ITIMER_REAL, &timer, nullptr);
  uint64_t sent = 0;
  while (interrupts < 3000) {
    (++sent % 97 == 0 ? check_costly : check_cheap)(holds, 0);
    if (sent % 1013 == 0)
      fence();
  }
  timer = {};
  setitimer(ITIMER_REAL, &timer, nullptr);
  fence();
  REQUIRE(runs_on_helper + runs_on_owner == sent + 2 * interrupts);
}

} // namespace
} // namespace sidecheck::test
