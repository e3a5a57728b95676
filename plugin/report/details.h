// SPDX-License-Identifier: GPL-3.0-or-later
// Finds what a report says of a check besides its placement: its cost, and what advice depends on.
#pragma once

#include "plan/ledger.h"

namespace sidecheck {

// Fills in the verdicts' details, if there is to be a report. Call it before any check has moved.
// Needs dominators.
void add_details(const Options &options, Ledger &ledger);

} // namespace sidecheck
