// SPDX-License-Identifier: GPL-3.0-or-later
// Has failure paths settle earlier jobs where the main pass cannot: in a function that a predicate
// may call, and where a sanitizer's check becomes a branch only late. So do jumps, by
// which a signal handler may abandon a function that has jobs pending.
#pragma once

#include "support/gcc.h"

namespace sidecheck::behind {

// Marks a function that may have jobs pending, or is a slice.
void settle_before_sanitizer_reports(tree function_decl);

// For the current function, once sanitizer checks are expanded. Each returns whether it changed it.
bool settle_failure_paths();
bool settle_before_jumps();

} // namespace sidecheck::behind
