// SPDX-License-Identifier: GPL-3.0-or-later
// Says in the user's terms what kept a check in its loop.
#pragma once

#include "plan/corners.h"

namespace sidecheck {

constexpr const char *too_complex = "it is past the budget for analysis";

std::string reason_for(const Corners::Blame &blame);

// For a CHECK that no comparison can tell to pass.
const char *why_no_condition(const Check &check);

// As in "'len' may be written by the store on line 44".
std::string may_be_written(gimple *load, gimple *store);

// As in "the loop on line 7".
std::string name_of(Loop *nest);

} // namespace sidecheck
