// SPDX-License-Identifier: GPL-3.0-or-later
// The `behind` placement: the helper evaluates a check after the main thread has gone on.
#pragma once

#include "emit/count/census.h"
#include "options/options.h"
#include "plan/ledger.h"
#include "support/gcc.h"

namespace sidecheck {

// Whether the target and the flags allow the placement at all.
bool can_go_behind();

// Places those open checks of the current function that gain by it. Returns whether it changed.
bool place_behind(const Options &options, Ledger &ledger, Census &census);

// The pass that emit/behind/settle.h describes.
unsigned settle_late_failure_paths(function *fun);

} // namespace sidecheck
