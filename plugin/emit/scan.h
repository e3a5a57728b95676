// SPDX-License-Identifier: GPL-3.0-or-later
// Outlines a loop's scan as `uint64_t scan(const void *live_ins, uint64_t from, uint64_t to)`.
#pragma once

#include "model/slices/scan.h"

namespace sidecheck {

// Its live-ins are words: the scan's own, its variables' addresses, and then for each induction
// variable the initial value and the step.
tree outline_scan(const Scan &scan, Loop *nest, const std::vector<Check> &checks);

} // namespace sidecheck
