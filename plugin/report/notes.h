// SPDX-License-Identifier: GPL-3.0-or-later
// The notes of `explain`.
#pragma once

#include "plan/ledger.h"
#include "support/gcc.h"

namespace sidecheck {

// What is said of COUNT checks that share a verdict: "10 checks hoisted out of the loop on line 7".
std::string describe(Placement placement, const std::string &reason, size_t count);

// Keeps a note for `print_notes`. SITE holds no BLOCK.
void add_note(location_t site, const Verdict &verdict);

// Prints the compilation's notes in source order, one for checks that share a line and a verdict.
void print_notes();

} // namespace sidecheck
