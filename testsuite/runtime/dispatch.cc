// SPDX-License-Identifier: GPL-3.0-or-later
// Jobs that are divided or sent early, and jumps that leave jobs behind.

#include "scenario.h"

#include "environment.h"
#include "owner.h"

#include <csetjmp>
#include <thread>

namespace sidecheck::test {
namespace {

SCENARIO(divided_job_runs_each_unit_once, passes) {
  share_with_helper();
  REQUIRE(dispatch(holds, 1000));
  wait_for([] { return runs_on_helper == 750; });
  fence();
  REQUIRE(runs_on_owner == 250);
  uint64_t sent = 1000;
  for (uint64_t units = 1; units < 300; ++units) {
    sent += dispatch(holds, units) ? units : 0;
    if (units % 20 == 0)
      fence();
  }
  fence();
  REQUIRE(runs_on_helper + runs_on_owner == sent);
}

SCENARIO(divided_job_reports_its_first_failure, passes) {
  static uint64_t first;
  for (const uint64_t failing : {0, 749, 750, 999}) {
    first = failing;
    REQUIRE(run_in_child([] {
              share_with_helper();
              dispatch([](uint64_t unit) { return unit < first; }, 1000);
              fence();
            }) == reports(failing));
  }
}

// The owner takes a nanosecond for a unit, and joins after WORK.
uint64_t settled_share(int64_t units, Nanoseconds work, int64_t helper_slowness) {
  Shares shares{};
  int64_t kept = 0;
  for (int job = 0; job < 300; ++job) {
    kept = static_cast<int64_t>(shares.kept(0x1230, units));
    const Nanoseconds stall = job == 200 ? second : 0;
    if (shares.wants_times())
      shares.learn({1, 1 + work, 1 + work + kept, 1 + (units - kept) * helper_slowness + stall}, 0);
  }
  return kept;
}

SCENARIO(share_settles_where_both_threads_finish_together, passes) {
  for (const int64_t slowness : {1, 3})
    for (const Nanoseconds work : {0, 400, 900, 4000}) {
      const int64_t ideal = std::max<int64_t>(1000 * slowness - work, 0) / (1 + slowness);
      REQUIRE(std::abs(static_cast<int64_t>(settled_share(1000, work, slowness)) - ideal) < 16);
    }
}

SCENARIO(job_of_two_parts_is_divided_only_if_that_gains, passes) {
  REQUIRE(settled_share(2, 10, 100) == 1 && settled_share(2, 500, 100) == 0);
}

SCENARIO(early_job_is_reported_once_reached, reports(0)) {
  REQUIRE(dispatch(fails, 10, true));
  fence(); // As a signal handler might.
  sidecheck_thread.gate = 0;
  fence();
}

SCENARIO(crash_before_an_early_check_is_a_crash, (Ending{-SIGSEGV, ""})) {
  skip_under_thread_sanitizer();
  dispatch(fails, 10, true);
  crash();
}

SCENARIO(crash_before_an_early_check_reports_an_earlier_one, reports(7)) {
  skip_under_thread_sanitizer();
  check_cheap(fails, 7);
  dispatch(fails, 10, true);
  crash();
}

SCENARIO(hang_before_an_early_check_is_a_hang, passes) {
  dispatch(fails, 10, true);
  sleep_for_microseconds(1'700'000);
  _exit(0);
}

SCENARIO(measured_early_job_that_fails_is_given_back, passes) {
  options.helper = HelperMode::automatic;
  REQUIRE(!dispatch(fails, 10, true) && sidecheck_thread.gate == 0);
  REQUIRE(dispatch(holds, 10, true) && runs_on_owner == 10);
}

std::atomic<bool> is_spoilt;

bool holds_until_spoilt(uint64_t /*operand*/) {
  return !is_spoilt;
}

SCENARIO(jump_from_a_half_written_job_reports_earlier_ones, reports(1)) {
  check_cheap(fails, 1);
  begin_cheap_job(24);
  sidecheck_leaving();
}

SCENARIO(jump_from_a_half_written_job_leaves_none_to_fail_later, reports(2)) {
  check_cheap(holds_until_spoilt, 1);
  begin_cheap_job(24);
  sidecheck_leaving();
  is_spoilt = true;
  check_cheap(fails, 2);
}

SCENARIO(exit_from_a_failure_path_judges_no_job_again, (Ending{2, ""})) {
  check_cheap(holds_until_spoilt, 1);
  begin_cheap_job(24);
  sidecheck_failing();
  is_spoilt = true;
  exit(2);
}

SCENARIO(thread_ends_after_a_jump_out_of_a_join, passes) {
  static jmp_buf escape;
  std::thread([] {
    share_with_helper();
    if (setjmp(escape) != 0)
      return;
    check_cheap([](uint64_t) -> bool { longjmp(escape, 1); }, 0);
    fence();
  }).join();
}

} // namespace
} // namespace sidecheck::test
