// SPDX-License-Identifier: GPL-3.0-or-later
// Puts the clauses of a guard together in program order. Those of a block that the program skips
// throughout the scope, behind an invariant condition or in an empty loop, are skipped too.
#pragma once

#include "plan/overlap.h"

namespace sidecheck {

Guard assemble(ScopeAnalysis &analysis, std::vector<Clause> clauses);

} // namespace sidecheck
