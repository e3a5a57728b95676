// SPDX-License-Identifier: MIT
// The entry points for checks placed `ahead`, and the choice of which loops to take.

#include "abi.h"
#include "environment.h"
#include "helper.h"
#include "owner.h"

#include <algorithm>

namespace sidecheck {
namespace {

using Phase = Policy::Phase;

// Work, in cycles of scanning.
constexpr auto least_work = static_cast<uint64_t>(8 * costs::join); // Repays the handover.
constexpr uint64_t review_work = 200'000;                           // Between two reviews.
constexpr uint64_t long_work = 4'000'000;        // Too much to go without a helper for an estimate.
constexpr uint64_t most_work = UINT64_MAX >> 24; // Keeps the sums from overflowing.

// The loop that a thread scans for itself while it estimates. Guarded by `room_for_loop`.
Scan own_scan;

uint64_t work_of(uint64_t iterations, uint64_t cycles) {
  return static_cast<uint64_t>(std::min<__uint128_t>(__uint128_t{iterations} * cycles, most_work));
}

Verdict estimate(AheadState &state, uint64_t work, Nanoseconds now) {
  if (helper_forced() || work >= long_work)
    return Verdict::gains;
  const bool has_scanned = state.estimator.scans();
  const Verdict verdict = state.estimator.judge(now, state.progress);
  if (state.estimator.scans() && !has_scanned && !has_spare_cpu()) {
    state.estimator = {};
    return Verdict::gains_nothing;
  }
  return verdict;
}

// Decides on the coming loops, of which the first is at SITE and has WORK, from how the latest
// went.
[[gnu::noinline]] void review(AheadState &state, uintptr_t site, uint64_t work) {
  const int64_t gate = sidecheck_thread.gate;
  set_gate(SIDECHECK_GATE_BUSY);
  const Nanoseconds now = read_clock();
  if (!helper_forced() || !state.governor)
    state.review(site, now);
  if (state.phase == Phase::estimating)
    state.conclude_estimate(estimate(state, work, now), now);
  state.review_at = state.progress + review_work;
  set_gate(gate);
}

// Where to offer the loop at SITE, which has WORK, or null.
Scan *place_for(uintptr_t site, uint64_t work) {
  AheadState &state = owner.ahead;
  if (state.in_loop || gate_is_busy(sidecheck_thread.gate))
    return nullptr;
  state.in_loop = true; // From here on a signal handler is refused.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  if (state.place(site) == Policy::Place::to_be_reviewed)
    review(state, site, work);
  state.progress += work;
  Scan *place = nullptr;
  if (state.offloads(site))
    place = &owner.channel->scan;
  else if (state.phase == Phase::estimating && state.estimator.scans() && room_for_loop.enter())
    place = &own_scan;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  state.in_loop = place != nullptr;
  return place;
}

[[gnu::noinline]] uint64_t scan_timed_strip(uint64_t position) {
  const Nanoseconds start = read_clock();
  const uint64_t reached = own_scan.scan_own_strip(position);
  owner.ahead.estimator.add_scanning(read_clock() - start);
  return reached;
}

[[gnu::noinline]] uint64_t finish(Scan &scan, uint64_t position) {
  if (!scan.try_withdraw()) {
    count(stats.waits);
    scan.withdraw();
  }
  if (&scan == &own_scan)
    room_for_loop.leave();
  std::atomic_signal_fence(std::memory_order_seq_cst);
  owner.ahead.in_loop = false;
  return position;
}

} // namespace
} // namespace sidecheck

using namespace sidecheck;

void *sidecheck_ahead_begin(sidecheck_scan_fn scan, const void *live_ins, uint64_t live_in_bytes,
                            uint64_t trips, uint64_t strip, uint64_t scan_cycles_per_iteration) {
  if (trips == 0 || strip == 0 || live_in_bytes > SIDECHECK_MAX_LIVE_IN_BYTES)
    return nullptr;
  // The owner scans the first strip while the offer travels, so two strips gain nothing.
  const uint64_t work = work_of(trips, scan_cycles_per_iteration);
  const bool large = work >= least_work && trips / 2 > strip;
  Scan *offer =
      large || helper_forced() ? place_for(reinterpret_cast<uintptr_t>(scan), work) : nullptr;
  if (!offer) {
    if (options.stats)
      count(stats.on_main, (trips - 1) / strip + 1);
    return nullptr;
  }

  if (offer == &own_scan) {
    // Several strips at a time, so that reading the clock does not count against the loop.
    constexpr uint64_t strips_timed_at_once = 8;
    own_scan.offer(scan, live_ins, live_in_bytes, trips, work_of(strip, strips_timed_at_once));
    return offer;
  }
  offer->offer(scan, live_ins, live_in_bytes, trips, strip);
  own_helper().wake();
  if (owner_waits())
    spin_until(
        [&] { return offer->watermark() != 0 || offer->idle() || !own_helper().is_running(); });
  return offer;
}

uint64_t sidecheck_ahead_next(void *handle, uint64_t position) {
  Scan &scan = *static_cast<Scan *>(handle);
  if (position >= scan.trips())
    return finish(scan, position);
  const uint64_t watermark = scan.watermark();
  if (watermark > position)
    return watermark;
  const uint64_t reached =
      &scan == &own_scan ? scan_timed_strip(position) : scan.scan_own_strip(position);
  return reached > position ? reached : finish(scan, position);
}
