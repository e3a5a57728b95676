// SPDX-License-Identifier: MIT

#include "policy.h"

#include "environment.h"
#include "owner.h"

#include <cstdlib>
#include <new>

namespace sidecheck {

void Policy::conclude_estimate(Verdict verdict, Nanoseconds now) {
  if (verdict == Verdict::gains) {
    delay_ = 0;
    apply(now);
  } else if (verdict == Verdict::gains_nothing) {
    postpone(Phase::waiting, now, 256 * millisecond);
  }
}

void Policy::review(uintptr_t address, Nanoseconds now) {
  const bool is_due = std::abs(now - postponed_at_) >= delay_;
  if (phase == Phase::governed)
    govern(address, now);
  else if (phase == Phase::applying && is_due)
    apply(now);
  else if (phase == Phase::waiting && is_due)
    phase = Phase::estimating;
}

void Policy::postpone(Phase next, Nanoseconds now, Nanoseconds longest) {
  phase = next;
  postponed_at_ = now;
  delay_ = std::clamp(2 * delay_, millisecond, longest);
}

void Policy::apply(Nanoseconds now) {
  if (!prepare_to_offload()) {
    postpone(Phase::applying, now, 32 * millisecond);
    return;
  }
  phase = Phase::governed;
  had_helper_ = true;
  governor = new (&owner.channel->governors[this == &owner.behind ? 0 : 1]) Governor;
}

void Policy::govern(uintptr_t address, Nanoseconds now) {
  governor->observe(governor->visit(address), {now, progress, owner.channel->stalled});
  const auto needs_helper = [&] { return governor->wants_helper() || governor->is_on_trial(); };
  const bool keeps_helper = had_helper_ && own_helper().is_running() && !own_helper().rests(now);
  if (needs_helper() && !(keeps_helper ? renew_helper(now) : prepare_to_offload()))
    governor->suspend();
  if (governor->is_on_trial())
    own_helper().keep_awake();
  had_helper_ = needs_helper();

  Seat &seat = *owner.channel->seat;
  if (std::abs(now - seat.seen_at.load(std::memory_order_relaxed)) >= millisecond) {
    seat.seen_at.store(now, std::memory_order_relaxed);
    if (had_helper_)
      seat.offloaded_at.store(now, std::memory_order_relaxed);
  }
}

// Now and then asks again for the best helper, and says whether the thread may keep one. It asks
// sooner after a refusal, and once it has moved, since its helper is kept off the CPU that it had.
bool Policy::renew_helper(Nanoseconds now) {
  constexpr Nanoseconds shortest_interval = 2 * millisecond, interval = 32 * millisecond;
  constexpr int most_refusals = 3; // Another process may have woken only for a moment.
  if (std::abs(now - looked_at_) < shortest_interval)
    return true;
  looked_at_ = now;
  if (refusals_ == 0 && std::abs(now - owner.channel->staffed_at) < interval &&
      owner.channel->seat->cpu == kernel::current_cpu())
    return true;
  refusals_ = prepare_to_offload() ? 0 : std::min(refusals_ + 1, most_refusals);
  return refusals_ < most_refusals;
}

} // namespace sidecheck
