// SPDX-License-Identifier: GPL-3.0-or-later
// Plans `proved`: finds the checks that cannot fail.
#pragma once

#include "plan/snapshot.h"

namespace sidecheck {

inline constexpr const char *proved_reason = "proved unable to fail";

// Those of the open checks, in program order.
std::vector<Check> provable_checks(const Snapshot &snapshot);

} // namespace sidecheck
