// SPDX-License-Identifier: MIT
// The entry points for checks placed `ahead`, and the choice of which loops to take.

#include "abi.h"
#include "environment.h"
#include "helper.h"
#include "owner.h"

#include <algorithm>

namespace sidecheck {
namespace {

// Work, in cycles of scanning.
constexpr int64_t least_work = 3000;           // A smaller loop does not repay the handover.
constexpr int64_t review_work = 1'000'000;     // Between two reviews.
constexpr int64_t wake_cost = 16'000;          // Of the system call.
constexpr int64_t most_work = INT64_MAX >> 16; // Keeps the sums from overflowing.

int64_t work_of(uint64_t iterations, uint64_t cycles) {
  return static_cast<int64_t>(std::min<__uint128_t>(__uint128_t{iterations} * cycles, most_work));
}

bool prepare() {
  const int64_t gate = sidecheck_thread.gate;
  sidecheck_thread.gate = SIDECHECK_GATE_BUSY;
  const bool ready = prepare_to_offload();
  sidecheck_thread.gate = gate;
  return ready;
}

// Whether scanning is a large enough share of the thread's time to be worth a helper.
bool scanning_matters(const AheadState &state, int64_t work, Nanoseconds now) {
  constexpr int least_percent = 2;
  return work >= review_work || (state.offered + work) * 100 / least_percent >=
                                    (now - state.reviewed_at) * cycles_per_nanosecond;
}

// Decides on the coming loops, of which the first has WORK, from how the latest went.
[[gnu::noinline]] void review(AheadState &state, int64_t work) {
  const Nanoseconds now = read_clock();
  if (state.reviewed_at == 0 && work < review_work && !helper_forced()) {
    state.refusal = review_work; // A short program never gets a thread.
  } else {
    const bool paid = state.offloads && state.wasted * 2 < state.offered;
    if (paid)
      state.patience.shrink();
    if (helper_forced())
      state.offloads = (owner.channel && helper::running()) || prepare();
    else if (state.offloads)
      state.offloads = paid && !helper::rests(now);
    else
      state.offloads = scanning_matters(state, work, now) && prepare();
    if (!state.offloads) {
      state.refusal = state.patience.periods() * review_work / 2;
      state.patience.grow();
    }
  }
  state.offered = state.offloads ? 0 : state.refusal;
  state.wasted = 0;
  state.reviewed_at = now;
}

// Says whether to offer a loop of WORK.
bool accepts(int64_t work) {
  AheadState &state = owner.ahead;
  if (state.refusal > work) {
    state.refusal -= work;
    return false;
  }
  if (state.in_loop || gate_is_busy(sidecheck_thread.gate))
    return false;
  state.in_loop = true; // From here on a signal handler is refused.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  state.refusal = 0;
  if (!state.offloads || state.offered >= review_work)
    review(state, work);
  state.offered += work;
  return state.in_loop = state.offloads;
}

[[gnu::noinline]] uint64_t finish(Scan &scan, uint64_t position) {
  if (!scan.try_withdraw()) {
    const Nanoseconds start = read_clock();
    count(stats.waits);
    scan.withdraw();
    owner.ahead.wasted += (read_clock() - start) * cycles_per_nanosecond;
  }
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
  const int64_t work = work_of(trips, scan_cycles_per_iteration);
  const bool large = work >= least_work && trips / 2 > strip;
  if (!(large || helper_forced()) || !accepts(work)) {
    if (options.stats)
      count(stats.on_main, (trips - 1) / strip + 1);
    return nullptr;
  }

  Scan &offer = owner.channel->scan;
  owner.ahead.cycles_per_iteration = work_of(1, scan_cycles_per_iteration);
  offer.offer(scan, live_ins, live_in_bytes, trips, strip);
  if (helper::wake())
    owner.ahead.wasted += wake_cost;
  if (helper_forced())
    spin_until([&] { return offer.watermark() != 0 || offer.idle() || !helper::running(); });
  return &offer;
}

uint64_t sidecheck_ahead_next(void *handle, uint64_t position) {
  Scan &scan = *static_cast<Scan *>(handle);
  if (position >= scan.trips())
    return finish(scan, position);
  const uint64_t watermark = scan.watermark();
  if (watermark > position)
    return watermark;
  const uint64_t reached = scan.scan_own_strip(position);
  owner.ahead.wasted += work_of(reached - position, owner.ahead.cycles_per_iteration);
  return reached > position ? reached : finish(scan, position);
}
