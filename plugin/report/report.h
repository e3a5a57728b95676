// SPDX-License-Identifier: GPL-3.0-or-later
// Tells the user where the checks went.
#pragma once

#include "options/options.h"
#include "plan/ledger.h"
#include "support/gcc.h"

namespace sidecheck {

// Arranges for the notes and the report to be written when the compilation ends.
void initialize_report(const char *plugin_name);

// Takes one function's verdicts for `explain`, `report=` and the pass's dump.
void publish(function *fun, const std::vector<Verdict> &verdicts, const Options &options);

} // namespace sidecheck
