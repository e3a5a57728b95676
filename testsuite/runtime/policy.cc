// SPDX-License-Identifier: GPL-3.0-or-later
// When a thread gets a helper. simulation.cc has what the governor does after that.

#include "scenario.h"

#include "cpus.h"
#include "environment.h"
#include "governor.h"
#include "helper.h"
#include "owner.h"

#include <cfenv>
#include <new>
#include <thread>

namespace sidecheck::test {
namespace {

// Judges a loop of a job, the work before its join, and the work after. No COST means cheap JOBS.
Verdict estimate(Nanoseconds cost, Nanoseconds before, Nanoseconds after, int jobs = 1) {
  JobGainEstimator estimator;
  for (Nanoseconds now = 1;; now += after) {
    if (const auto verdict = estimator.judge(now); verdict != Verdict::undecided)
      return verdict;
    estimator.start_batch(now);
    for (int job = 0; job < jobs; ++job, now += cost + before)
      cost == 0 ? estimator.add_job(32, 15) : estimator.add_timed_job(32, cost, false);
    estimator.end_batch(now);
  }
}

SCENARIO(estimator_sees_what_can_be_hidden, passes) {
  REQUIRE(estimate(1000, 700, 50) == Verdict::gains);
  REQUIRE(estimate(millisecond, millisecond, 0) == Verdict::gains);
  REQUIRE(estimate(1000, 0, 0, 8) == Verdict::gains);
  REQUIRE(estimate(0, 80, 0, 1000) == Verdict::gains);
  REQUIRE(estimate(1000, 10, 5000) == Verdict::gains_nothing);   // Joined at once.
  REQUIRE(estimate(100, 700, 50) == Verdict::gains_nothing);     // Cheaper than sending.
  REQUIRE(estimate(1000, 100'000, 0) == Verdict::gains_nothing); // Too rare to matter.
  REQUIRE(estimate(0, 80, 0, 4) == Verdict::gains_nothing);      // Too short a run.
}

// Judges loops of 100,000 cycles of scanning, which take these times.
Verdict estimate_scans(Nanoseconds original, Nanoseconds check_free, Nanoseconds scanning) {
  ScanGainEstimator estimator;
  Nanoseconds now = 1;
  for (uint64_t progress = 0;; progress += 100'000) {
    if (const Verdict verdict = estimator.judge(now, progress); verdict != Verdict::undecided)
      return verdict;
    now += estimator.scans() ? check_free + scanning : original;
    estimator.add_scanning(estimator.scans() ? scanning : 0);
  }
}

SCENARIO(estimator_sees_what_scanning_ahead_would_gain, passes) {
  REQUIRE(estimate_scans(120'000, 100'000, 40'000) == Verdict::gains);
  REQUIRE(estimate_scans(102'000, 100'000, 40'000) == Verdict::gains_nothing);
  REQUIRE(estimate_scans(120'000, 100'000, 200'000) == Verdict::gains_nothing); // Too slow a scan.
  REQUIRE(estimate_scans(12 * millisecond, 10 * millisecond, 0) ==
          Verdict::gains_nothing); // Too rare.
}

SCENARIO(program_that_gains_nothing_gets_no_thread, passes) {
  skip_under_thread_sanitizer();
  options.helper = HelperMode::automatic;
  const int threads = thread_count();
  std::feclearexcept(FE_ALL_EXCEPT);
  for (int i = 0; i < 1'000'000; ++i) {
    check_cheap(holds, 0);
    fence();
  }
  REQUIRE(runs_on_owner == 1'000'000 && std::fetestexcept(FE_ALL_EXCEPT) == 0);
  REQUIRE(thread_count() == threads && !owner.channel);
}

void work_briefly() {
  for (const Nanoseconds end = read_clock() + 20 * microsecond; read_clock() < end;)
    relax();
}

// A step of a program that would take half the time with a helper.
void overlap_check_with_work() {
  check_costly([](uint64_t) { return work_briefly(), holds(0); }, 0);
  work_briefly();
  fence();
}

void leave_choice_to_runtime() {
  fake_idle_cpus(1);
  options.helper = HelperMode::automatic;
}

SCENARIO(helper_starts_once_a_cpu_is_idle, passes) {
  leave_choice_to_runtime();
  fake_idle_cpus(0);
  for (int i = 0; i < 500; ++i)
    overlap_check_with_work();
  REQUIRE(!owner.channel);
  fake_idle_cpus(1);
  while (runs_on_helper == 0)
    overlap_check_with_work();
}

SCENARIO(loops_that_gain_start_the_helper, passes) {
  skip_under_thread_sanitizer(); // Its scans are too slow to gain there.
  leave_choice_to_runtime();
  while (runs_on_helper == 0)
    if (run_ahead(scan_until, UINT64_MAX, 25'000, 1000) == 0)
      work_briefly(); // The original loop.
}

SCENARIO(one_long_loop_starts_the_helper, passes) {
  leave_choice_to_runtime();
  REQUIRE(run_ahead(scan_until, 999'999, 1'000'000, 1000) == 999'999);
}

SCENARIO(helper_that_shares_its_cpu_rests, passes) {
  options.cpu = sched_getcpu();
  std::thread([] {
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET(options.cpu, &cpus);
    sched_setaffinity(0, sizeof cpus, &cpus);
    for (;;)
      relax();
  }).detach();
  while (!owner.channel || !own_helper().rests(read_clock()))
    overlap_check_with_work();
}

SCENARIO(site_that_loses_leaves_another_its_helper, passes) {
  share_with_helper();
  // A site is a call to libhelper, so each instance of this has its own.
  const auto visit = [](auto /*instance*/) __attribute__((noipa)) {
    auto *job = static_cast<sidecheck_slice_fn *>(sidecheck_reserve(8));
    if (job) {
      *job = [](const void *, int) -> uint64_t { return 8; };
      sidecheck_publish(job + 1);
    }
    fence();
    return job != nullptr;
  };
  // The governor is taught on a simulated clock, and libhelper then acts on its verdicts.
  Governor &governor = *new (owner.behind.governor) Governor;
  const auto site_of = [&](auto site) {
    const Governor::Sites before = governor.recent();
    visit(site);
    return governor.recent() & ~before;
  };
  const Governor::Sites winner = site_of(1), loser = site_of(2.0);
  Governor::Reading reading{};
  while (!governor.offloads(winner) || governor.offloads(loser) || governor.is_on_trial())
    for (const Governor::Sites site : {winner, loser}) {
      governor.note(site);
      governor.observe(site, reading);
      reading.now += (governor.offloads(site) == (site == winner) ? 50 : 100) * microsecond;
      reading.progress += 1000;
    }
  for (int i = 0; i < 100; ++i)
    REQUIRE(!visit(2.0) && sidecheck_thread.gate == 0 && visit(1));
}

SCENARIO(resting_helper_is_offered_nothing, passes) {
  share_with_helper();
  wait_for([] { return !own_helper().is_awake(); });
  own_helper().rest_until(INT64_MAX);
  owner.behind.review_at = 0;
  check_costly(holds, 0);
  REQUIRE(runs_on_owner == 1 && sidecheck_thread.pending == 0);
  REQUIRE(run_ahead(scan_until, 0, 1'000'000, 1000) == 0 && runs_on_owner + runs_on_helper == 1);
}

SCENARIO(measured_job_is_not_overtaken, reports(1)) {
  options.helper = HelperMode::automatic;
  check_costly(fails, 1);
  _exit(0);
}

SCENARIO(every_job_runs_once_whatever_the_governor_chooses, passes) {
  share_with_helper();
  owner.behind.review_at = 0;
  options.stats = true;
  uint64_t sent = 0;
  for (const Nanoseconds end = read_clock() + 100 * millisecond; read_clock() < end; fence())
    for (int i = 0; i < 300; ++i, ++sent)
      (i % 100 == 0 ? check_costly : check_cheap)(holds, 0);
  REQUIRE(runs_on_helper + runs_on_owner == sent && stats.on_helper + stats.on_main == sent);
  _exit(0);
}

} // namespace
} // namespace sidecheck::test
