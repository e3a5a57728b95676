// SPDX-License-Identifier: GPL-3.0-or-later
// Words the decisions of `behind` for the user. `sidecheck report` matches these phrases.
#pragma once

#include "plan/behind/pricing.h"

namespace sidecheck::behind {

// Says what is wrong with a handler that has OUTCOME.
std::string handler_that(Outcome outcome);

// Returns nothing if the obstacle is just other code that happens to be near CHECK.
std::optional<std::string> reason_for(const Check &check, Obstacle obstacle);

std::string reason_for_staying(const Job &job, const CheckGroup &group);
std::string reason_for_moving(const Job &job, const Strip *strip, size_t member,
                              const CheckGroup &group);

std::string too_cheap(double aec, double dcc);

} // namespace sidecheck::behind
