// SPDX-License-Identifier: GPL-3.0-or-later
// In a loop that swaps neighbours, GCC would store each pair as a vector, and the next iteration's
// load of the overlapping pair would stall: the check-free copy would run far slower than the
// original.
#pragma once

#include "plan/snapshot.h"

namespace sidecheck {

// The stores of an innermost loop that must stay scalar once its checks are gone.
std::vector<gimple *> stores_that_would_stall(ScopeAnalysis &analysis, Loop *inner);

} // namespace sidecheck
