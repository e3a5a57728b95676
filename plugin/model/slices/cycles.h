// SPDX-License-Identifier: GPL-3.0-or-later
// Estimates how long statements take.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// The cycles that one execution of STATEMENT takes, by the table in model/slices/costs.h.
double cycles(const gimple *statement);

// The same for all the statements of BLOCK.
double cycles(basic_block block);

} // namespace sidecheck
