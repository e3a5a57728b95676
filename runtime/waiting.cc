// SPDX-License-Identifier: MIT

#include "waiting.h"

#include "owner.h"

namespace sidecheck {

StallMeter::StallMeter()
    : helper_(owner.channel ? own_helper().thread_id() : 0), began_(read_clock()),
      exactly_began_(kernel::time()), helper_time_(kernel::cpu_time(helper_)) {}

StallMeter::~StallMeter() {
  if (helper_ == 0)
    return;
  const Nanoseconds ran = kernel::cpu_time(helper_) - helper_time_;
  const Nanoseconds waited = std::max<Nanoseconds>(kernel::time() - exactly_began_, 1);
  const int64_t percent_stalled = std::clamp<int64_t>(100 - 100 * ran / waited, 0, 100);
  owner.channel->stalled += std::max<Nanoseconds>(read_clock() - began_, 0) * percent_stalled / 100;
}

} // namespace sidecheck
