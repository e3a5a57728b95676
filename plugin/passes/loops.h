// SPDX-License-Identifier: GPL-3.0-or-later
// The placements that rest on loop analysis: `proved`, `hoisted` and `ahead`.
#pragma once

#include "emit/count/census.h"
#include "options/options.h"
#include "plan/ledger.h"
#include "support/gcc.h"

namespace sidecheck {

// Returns whether the function has changed.
bool place_by_analysis(function *fun, const Options &options, Ledger &ledger, Census &census);

} // namespace sidecheck
