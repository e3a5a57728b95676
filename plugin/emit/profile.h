// SPDX-License-Identifier: GPL-3.0-or-later
// Takes the checks out of GCC's guesses about how long loops run. A measured profile is left alone.
#pragma once

#include "model/checks/check.h"
#include "support/gcc.h"

namespace sidecheck {

// GCC may guess that a check fails one time in ten. A loop with twenty of them then seems to end in
// its first iteration, to Sidecheck's cost model and to the optimisers of its check-free copy.
// Loops must not be initialised.
void expect_to_pass(function *fun, const std::vector<Check> &checks);

// GCC shares one probability among all of a loop's exits, so checks make the loop seem longer. In
// each of the given loops that has one exit left, this restores the guess of a checks-off build,
// and with it that build's choice of registers and induction variables. Returns whether it did; the
// counts of blocks must then be rebuilt.
bool expect_usual_lengths(function *fun, const std::set<int> &loop_numbers);

} // namespace sidecheck
