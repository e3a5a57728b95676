// SPDX-License-Identifier: GPL-3.0-or-later
// Jobs: where they run, and which failure is reported.

#include "scenario.h"

#include "buffer.h"
#include "environment.h"
#include "helper.h"
#include "owner.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cfenv>
#include <cmath>
#include <cstdlib>
#include <random>
#include <thread>

#include <pthread.h>

namespace sidecheck::test {
namespace {

SCENARIO(forced_helper_runs_every_job_once, passes) {
  errno = EDOM;
  for (int i = 0; i < 5000; ++i)
    (i % 500 == 0 ? check_costly : check_cheap)(holds, i);
  fence();
  REQUIRE(runs_on_helper == 5000 && runs_on_owner == 0);
  REQUIRE(sidecheck_thread.pending == 0 && sidecheck_thread.gate == 0 && errno == EDOM);
}

SCENARIO(stats_count_jobs, (Ending{0, "sidecheck: on_helper=1 on_main=3 waits=0\n"})) {
  share_with_helper();
  options.stats = true;
  check_costly(holds, 0);
  wait_for([] { return stats.on_helper == 1; });
  sleep_for_microseconds(20000);
  for (int i = 0; i < 3; ++i)
    check_cheap(holds, 0);
  fence();
  stats.waits = 0; // The helper may have been preempted just before it let go.
}

SCENARIO(costly_job_starts_without_a_join, passes) {
  check_costly(holds, 0);
  wait_for([] { return runs_on_helper == 1; });
  fence();
}

SCENARIO(sleeping_helper_is_woken, passes) {
  share_with_helper();
  for (uint64_t round = 1; round <= 5; ++round) {
    wait_for([] { return !own_helper().is_awake(); });
    check_costly(holds, 0);
    wait_for([&] { return runs_on_helper == round; });
    fence();
  }
}

SCENARIO(short_run_is_never_handed_over, passes) {
  share_with_helper();
  for (int i = 0; i < 10; ++i)
    check_cheap(holds, i);
  fence();
  REQUIRE(runs_on_owner == 10 && runs_on_helper == 0);
}

SCENARIO(full_buffer_leaves_checks_in_place, passes) {
  share_with_helper();
  {
    const StuckHelper stuck;
    for (int i = 0; i < 20; ++i)
      check_costly(holds, i);
    REQUIRE(runs_on_owner == 20 - (Buffer::segment_count - 1));
  }
  fence();
  REQUIRE(runs_on_owner + runs_on_helper == 20);
}

SCENARIO(joining_owner_runs_unclaimed_jobs, passes) {
  share_with_helper();
  const StuckHelper stuck;
  check_costly([](uint64_t) { return StuckHelper::release(), true; }, 0);
  for (int i = 0; i < 5; ++i)
    check_costly(holds, i);
  fence();
  REQUIRE(runs_on_owner == 5);
}

SCENARIO(largest_eager_copy_arrives_whole, passes) {
  struct Copy {
    sidecheck_slice_fn slice;
    std::array<uint64_t, SIDECHECK_MAX_JOB_BYTES / 8 - 1> words;
  };
  const auto all_equal = [](const void *job, int report) -> uint64_t {
    const auto &words = static_cast<const Copy *>(job)->words;
    REQUIRE(report == 0 && std::equal(words.begin() + 1, words.end(), words.begin()));
    return holds(0) ? sizeof(Copy) : 0;
  };
  for (uint64_t i = 0; i < 40; ++i) {
    check_cheap(holds, 0);
    const bool cheap = i % 2 == 0;
    auto *copy = static_cast<Copy *>((cheap ? begin_cheap_job : begin_costly_job)(sizeof(Copy)));
    copy->slice = all_equal;
    copy->words.fill(i);
    (cheap ? end_cheap_job : sidecheck_publish)(copy + 1);
  }
  fence();
  REQUIRE(runs_on_helper == 80);
}

SCENARIO(plain_buffer_holds_a_run_of_jobs, reports(70)) {
  struct Bound {
    sidecheck_slice_fn slice;
    uint64_t value;
  };
  const auto below_70 = [](const void *job, int report) -> uint64_t {
    const uint64_t value = static_cast<const Bound *>(job)->value;
    if (value >= 70 && report != 0)
      fail(value);
    return value < 70 ? sizeof(Bound) : 0;
  };
  auto *run = static_cast<Bound *>(begin_costly_job(100 * sizeof(Bound)));
  for (uint64_t i = 0; i < 100; ++i)
    run[i] = {below_70, i};
  sidecheck_publish(run + 100);
  fence();
}

// Checks that the values that a loop has stored so far are below 1000.
struct Strip {
  sidecheck_slice_fn slice;
  uint64_t bytes;
  uint64_t count;
  std::array<uint64_t, 29> values;

  static uint64_t run(const void *job, int report) {
    const auto &strip = *static_cast<const Strip *>(job);
    for (uint64_t i = 0; i < strip.count; ++i)
      if (holds(0) && strip.values[i] >= 1000)
        return report != 0 ? fail(strip.values[i]), 0 : 0;
    return strip.bytes;
  }

  static Strip &open() {
    sidecheck_thread.gate = SIDECHECK_GATE_BUSY;
    REQUIRE(sidecheck_thread.cursor + sizeof(Strip) > sidecheck_thread.limit);
    auto *strip =
        new (sidecheck_reserve_strip(sizeof(Strip), 3000)) Strip{run, sizeof(Strip), 0, {}};
    __atomic_store_n(&sidecheck_thread.cursor, reinterpret_cast<uintptr_t>(strip + 1),
                     __ATOMIC_RELEASE);
    return *strip;
  }

  void close() {
    __atomic_store_n(&sidecheck_thread.cursor, reinterpret_cast<uintptr_t>(values.data() + count),
                     __ATOMIC_RELEASE);
    bytes = offsetof(Strip, values) + 8 * count;
    sidecheck_thread.gate = 0;
  }
};

SCENARIO(strips_count_in_full_however_short, passes) {
  for (uint64_t i = 0; i < 300; ++i) {
    Strip &strip = Strip::open();
    strip.count = i % 30;
    strip.close();
  }
  fence();
  REQUIRE(runs_on_helper == 10 * 29 * 30 / 2 && owner.behind.progress == 300 * sizeof(Strip));
}

SCENARIO(open_strip_is_settled_before_a_failure_in_place, reports(1001)) {
  Strip &strip = Strip::open();
  strip.values[strip.count++] = 1001;
  fail(2);
}

SCENARIO(strip_is_refused_while_floats_trap, passes) {
  if (feenableexcept(FE_DIVBYZERO) < 0)
    skip();
  sidecheck_thread.gate = SIDECHECK_GATE_BUSY;
  REQUIRE(!sidecheck_reserve_strip(sizeof(Strip), 3000) && !gate_is_busy(sidecheck_thread.gate));
}

SCENARIO(owner_runs_jobs_without_a_trace, passes) {
  share_with_helper();
  errno = 0;
  std::feclearexcept(FE_ALL_EXCEPT);
  std::feraiseexcept(FE_UNDERFLOW);
  const int flags = std::fetestexcept(FE_ALL_EXCEPT);
  check_cheap(
      [](uint64_t) {
        return errno = EDOM, std::feraiseexcept(FE_INVALID | FE_OVERFLOW) == 0 && holds(0);
      },
      0);
  fence();
  REQUIRE(runs_on_owner == 1 && errno == 0 && std::fetestexcept(FE_ALL_EXCEPT) == flags);
}

SCENARIO(helper_failure_precedes_owner_failure, reports(1)) {
  share_with_helper();
  check_costly([](uint64_t) { return !holds(0); }, 1);
  wait_for([] { return runs_on_helper == 1; });
  check_costly(fails, 2);
  check_cheap(fails, 3);
  fence();
}

SCENARIO(withdrawn_jobs_report_in_program_order, reports(1)) {
  share_with_helper();
  const StuckHelper stuck;
  check_costly(fails, 1);
  check_costly([](uint64_t) { return StuckHelper::release(), false; }, 2);
  fence();
}

SCENARIO(failure_in_place_settles_earlier_jobs, reports(1)) {
  check_cheap(fails, 1);
  fail(2);
}

SCENARIO(failure_in_place_follows_passing_jobs, reports(2)) {
  check_cheap(holds, 1);
  fail(2);
}

SCENARIO(failure_is_found_without_a_fence, reports(1)) {
  share_with_helper();
  check_cheap(fails, 1);
  for (;;)
    check_cheap(holds, 2);
}

bool nests_failure(uint64_t check) {
  fail(check);
}

SCENARIO(check_nested_in_a_predicate_reports_on_its_owner, reports(5)) {
  check_costly(nests_failure, 5);
  fence();
}

SCENARIO(nested_failure_on_a_helping_owner_waits_its_turn, reports(1)) {
  share_with_helper();
  const StuckHelper stuck;
  check_costly(fails, 1);
  check_cheap(nests_failure, 2);
  fence();
}

SCENARIO(jobs_nested_in_a_predicate_run_in_place, passes) {
  check_costly(
      [](uint64_t) {
        check_cheap(holds, 0);
        check_costly(holds, 0);
        fence();
        return runs_on_helper == 2 && run_ahead(scan_until, 100, 100, 10) == 0;
      },
      1);
  fence();
}

SCENARIO(abort_handler_runs_on_the_owner, (Ending{9, reports(1).errors})) {
  std::signal(SIGABRT, [](int) {
    check_cheap(holds, 0);
    fence();
    _exit(on_helper() ? 1 : 9);
  });
  check_cheap(fails, 1);
  fence();
}

SCENARIO(rounding_mode_travels, passes) {
  const auto rounds_to = [](uint64_t expected) {
    volatile double sse = 2.5;
    volatile long double x87 = 2.5L;
    return holds(0) && std::lrint(sse) == static_cast<long>(expected) &&
           std::lrint(x87) == static_cast<long>(expected);
  };
  for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_UPWARD}) {
    std::fesetround(mode);
    check_cheap(rounds_to, mode == FE_UPWARD ? 3 : 2);
    fence();
  }
  REQUIRE(runs_on_helper == 4 && runs_on_owner == 0);
}

SCENARIO(helper_stack_is_as_large_as_its_owners, passes) {
  constexpr size_t stack_bytes = size_t{64} << 20;
  check_costly(holds, 0);
  fence();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  const auto body = [](void *) -> void * {
    check_costly(
        [](uint64_t) {
          auto *frame = static_cast<volatile char *>(alloca(stack_bytes * 3 / 4));
          for (size_t i = stack_bytes * 3 / 4; i > 0; i -= 4096)
            frame[i - 1] = 0;
          return holds(0);
        },
        0);
    fence();
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, body, nullptr) == 0);
  pthread_join(thread, nullptr);
  REQUIRE(runs_on_helper == 2 && runs_on_owner == 0);
}

SCENARIO(first_of_random_failures_is_reported, passes) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const uint64_t first = random() % 2000;
    const Ending ending = run_in_child([&] {
      share_with_helper();
      for (uint64_t i = 0; i < 2500; ++i) {
        const bool bad = i == first || (i > first && random() % 100 == 0);
        (random() % 50 == 0 ? check_costly : check_cheap)(bad ? fails : holds, i);
        if (random() % 700 == 0) {
          fence();
          REQUIRE(i < first);
        }
      }
      fence();
    });
    REQUIRE(ending == reports(first));
  }
}

// Records that mark their own lazy memory when they run.
struct alignas(separation) Ledger {
  std::array<uint32_t, 4096> marks{};

  void send(uint64_t records, unsigned seed) {
    const auto mark = [](uint64_t address) {
      return ++*reinterpret_cast<uint32_t *>(address) == 1; // NOLINT(performance-no-int-to-ptr)
    };
    std::minstd_rand random(seed);
    while (records > 0) {
      const uint64_t batch = std::min<uint64_t>(records, 1 + random() % (1 << random() % 13));
      const uint64_t costly_one_in = 1 << random() % 12;
      for (uint64_t i = 0; i < batch; ++i)
        (random() % costly_one_in == 0 ? check_costly
                                       : check_cheap)(mark, reinterpret_cast<uint64_t>(&marks[i]));
      fence();
      for (uint64_t i = 0; i < batch; ++i)
        REQUIRE(marks[i]-- == 1);
      records -= batch;
    }
  }
};

SCENARIO(no_record_is_lost_or_run_twice, passes) {
  const char *setting = getenv("SCENARIO_RECORDS");
  const uint64_t records = setting ? std::stoull(setting) : 2'000'000;
  share_with_helper();
  Ledger().send(records / 2, 1);

  std::array<std::thread, 4> threads;
  std::atomic<unsigned> connected = 0;
  std::atomic<bool> go = false;
  options.helper = HelperMode::always;
  for (std::thread &thread : threads)
    thread = std::thread([&] {
      check_costly(holds, 0);
      fence();
      const unsigned seed = 1 + ++connected;
      wait_for([&] { return go.load(); });
      Ledger().send(records / 2 / threads.size(), seed);
    });
  wait_for([&] { return connected == threads.size(); });
  options.helper = HelperMode::automatic;
  go = true;
  for (std::thread &thread : threads)
    thread.join();
}

} // namespace
} // namespace sidecheck::test
