// SPDX-License-Identifier: GPL-3.0-or-later
// Loops checked ahead.

#include "scenario.h"

#include "environment.h"
#include "owner.h"

#include <algorithm>
#include <cfenv>
#include <random>
#include <thread>
#include <vector>

namespace sidecheck::test {
namespace {

constexpr uint64_t never = UINT64_MAX;

SCENARIO(passing_loop_runs_to_its_end, passes) {
  for (const uint64_t trips : {1, 9, 10, 11, 1000})
    REQUIRE(run_ahead(scan_until, never, trips, 10) == trips);
  REQUIRE(runs_on_helper >= 5);
  REQUIRE(run_ahead(scan_until, never, never, never / 2 + 1) == never);
}

SCENARIO(loop_stops_at_the_failing_iteration, passes) {
  for (const uint64_t failing : {0, 1, 9, 10, 11, 500, 999})
    REQUIRE(run_ahead(scan_until, failing, 1000, 10) == failing);
}

SCENARIO(impossible_offers_are_refused, passes) {
  const std::vector<char> live_ins(SIDECHECK_MAX_LIVE_IN_BYTES + 1);
  REQUIRE(!sidecheck_ahead_begin(scan_until, live_ins.data(), live_ins.size(), 100, 10, 1));
  REQUIRE(!sidecheck_ahead_begin(scan_until, live_ins.data(), 8, 0, 10, 1));
  REQUIRE(!sidecheck_ahead_begin(scan_until, live_ins.data(), 8, 100, 0, 1));
}

SCENARIO(nested_loop_is_refused, passes) {
  const auto body = [](uint64_t, uint64_t) { REQUIRE(run_ahead(scan_until, never, 50, 10) == 0); };
  REQUIRE(run_ahead(scan_until, never, 100, 10, body) == 100);
}

std::atomic<uint64_t> owner_reached, helper_resumed_at;

SCENARIO(overtaken_helper_skips_to_the_owners_mark, passes) {
  // The helper stalls in its second strip, until the owner has scanned its way to 500.
  const auto scan = [](const void *, uint64_t from, uint64_t to) {
    if (on_helper() && from == 10) {
      holds(0);
      wait_for([] { return owner_reached == 500; });
    } else if (on_helper() && from > 10 && helper_resumed_at == 0) {
      helper_resumed_at = from;
    }
    return to;
  };
  const auto body = [](uint64_t, uint64_t to) {
    wait_for([] { return runs_on_helper == 1; });
    owner_reached = to;
    if (to == 500)
      wait_for([] { return helper_resumed_at != 0; });
  };
  REQUIRE(run_ahead(scan, 0, 1000, 10, body) == 1000);
  REQUIRE(helper_resumed_at == 500);
}

SCENARIO(fault_in_a_scan_leaves_the_loop_to_its_owner, passes) {
  skip_under_thread_sanitizer();
  const auto scan = [](const void *, uint64_t, uint64_t to) {
    if (on_helper())
      crash();
    return holds(0) ? to : 0;
  };
  REQUIRE(run_ahead(scan, 0, 100, 10) == 100 && runs_on_owner == 10);
}

SCENARIO(rounding_mode_travels_with_a_scan, passes) {
  const auto scan = [](const void *live_ins, uint64_t, uint64_t to) {
    REQUIRE(std::fegetround() == static_cast<int>(*static_cast<const uint64_t *>(live_ins)));
    return to;
  };
  for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_TOWARDZERO}) {
    std::fesetround(mode);
    REQUIRE(run_ahead(scan, mode, 100, 10) == 100);
  }
}

// The array is rewritten as soon as each loop ends, so a helper that held on would see it change.
SCENARIO(helper_lets_go_of_random_loops, passes) {
  const auto scan = [](const void *live_ins, uint64_t from, uint64_t to) -> uint64_t {
    const auto &valid = **static_cast<const std::vector<char> *const *>(live_ins);
    REQUIRE(std::count(valid.data(), valid.data() + from, 0) == 0);
    return std::find(valid.data() + from, valid.data() + to, 0) - valid.data();
  };
  const auto loops = [&](unsigned seed) {
    std::minstd_rand random(seed);
    for (int loop = 0; loop < 150; ++loop) {
      std::vector<char> valid(1 + random() % 1000, 1);
      const uint64_t failing = std::min(random() % (2 * valid.size()), valid.size());
      std::fill(valid.data() + failing, valid.data() + valid.size(), 0);
      REQUIRE(run_ahead(scan, reinterpret_cast<uint64_t>(&valid), valid.size(),
                        1 + random() % 50) == failing);
      std::fill(valid.begin(), valid.end(), 0);
    }
  };
  std::thread other(loops, 2);
  loops(1);
  other.join();
}

SCENARIO(owner_that_scans_everything_backs_off, passes) {
  REQUIRE(run_ahead(scan_until, never, 100, 10) == 100);
  const StuckHelper stuck;
  options.helper = HelperMode::automatic;
  // A loop that is refused costs this test nothing, so the governor must come to prefer that.
  for (Nanoseconds offloaded_at = read_clock(); read_clock() - offloaded_at < 10 * millisecond;)
    if (run_ahead(scan_until, never, 25'000, 1000) != 0)
      offloaded_at = read_clock();
}

SCENARIO(loops_that_gain_nothing_start_no_thread, passes) {
  options.helper = HelperMode::automatic;
  const auto body = [](uint64_t, uint64_t) { sleep_for_microseconds(1000); };
  for (const Nanoseconds end = read_clock() + 100 * millisecond; read_clock() < end;)
    run_ahead(scan_until, never, 25'000, 5000, body);
  REQUIRE(!owner.channel && runs_on_helper == 0);
}

SCENARIO(small_and_rare_loops_start_no_thread, passes) {
  skip_under_thread_sanitizer();
  options.helper = HelperMode::automatic;
  const int threads = thread_count();
  for (int loop = 0; loop < 100'000; ++loop)
    REQUIRE(run_ahead(scan_until, never, 100, 10) == 0);
  for (int loop = 0; loop < 30; ++loop) {
    REQUIRE(run_ahead(scan_until, never, 25'000, 1000) == 0);
    sleep_for_microseconds(5000);
  }
  REQUIRE(thread_count() == threads && !owner.channel);
}

} // namespace
} // namespace sidecheck::test
