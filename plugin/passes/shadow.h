// SPDX-License-Identifier: GPL-3.0-or-later
// The steps of the main pass that concern AddressSanitizer's tests alone.
#pragma once

#include "plan/ledger.h"

namespace sidecheck {

// Thins out the tests that no loop's guard speaks for. Returns whether FUN has changed.
bool merge_shadow_tests(function *fun, const Options &options, Ledger &ledger);

// Past some number of tests in a function GCC calls a routine for each, which is far slower. This
// keeps the copies of loops from counting. Call it last: writing a new function may undo it.
void keep_shadow_tests_inline(const Ledger &ledger);

} // namespace sidecheck
