// SPDX-License-Identifier: GPL-3.0-or-later
// Tells the user where the checks went.
#pragma once

#include "gcc.h"
#include "options.h"
#include "plan/ledger.h"

namespace sidecheck {

// Writes the notes of `explain` and the rows of `report=` for one function.
void publish(function *fun, const std::vector<Verdict> &verdicts, const Options &options);

} // namespace sidecheck
