// SPDX-License-Identifier: GPL-3.0-or-later
// GCC may guess that a check fails one time in ten. A loop with twenty of them then seems to end in
// its first iteration, to Sidecheck's cost model and to the optimisers of its check-free copy.
#pragma once

#include "gcc.h"
#include "model/check.h"

namespace sidecheck {

// Corrects a guessed profile, if it is far off in a loop. Loops must not be initialised.
void expect_to_pass(function *fun, const std::vector<Check> &checks);

} // namespace sidecheck
