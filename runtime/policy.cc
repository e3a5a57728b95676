// SPDX-License-Identifier: MIT

#include "policy.h"

#include "helper.h"
#include "owner.h"

namespace sidecheck {

void Policy::conclude_survey(Verdict verdict, Nanoseconds now) {
  if (verdict == Verdict::gains && prepare_to_offload()) {
    phase = Phase::offloading;
    governor.restart(read_clock(), progress);
  } else if (verdict != Verdict::undecided) {
    phase = Phase::waiting;
    survey_at = now + survey_patience.periods() * millisecond;
    survey_patience.grow();
  }
}

void Policy::review(Nanoseconds now) {
  if (phase != Phase::waiting)
    phase = govern(now);
  else if (now >= survey_at)
    phase = Phase::surveying;
}

Policy::Phase Policy::govern(Nanoseconds now) {
  if (own_helper().rests(now))
    return Phase::resting;
  if (phase != Phase::resting)
    governor.observe(now, progress);
  else
    governor.restart(now, progress);
  if (!governor.offloads())
    return Phase::refusing;

  // A short trial of checking in place leaves no time for the system to change.
  const bool continues =
      phase == Phase::offloading || (phase == Phase::refusing && governor.favours_offloading());
  if (continues && own_helper().is_running())
    return Phase::offloading;
  const bool ready = prepare_to_offload();
  if (!ready)
    governor.veto();
  governor.restart(read_clock(), progress);
  return ready ? Phase::offloading : Phase::refusing;
}

} // namespace sidecheck
