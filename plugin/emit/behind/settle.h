// SPDX-License-Identifier: GPL-3.0-or-later
// Has failure paths settle earlier jobs where the main pass cannot: in a function that a predicate
// may call, and where a sanitizer's check becomes a branch only late.
#pragma once

#include "gcc.h"

namespace sidecheck::behind {

// Marks a function that may have jobs pending, or is a slice.
void settle_before_sanitizer_reports(tree function_decl);

// For the current function, once sanitizer checks are expanded. Returns whether it changed any.
bool settle_failure_paths();

} // namespace sidecheck::behind
