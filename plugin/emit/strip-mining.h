// SPDX-License-Identifier: GPL-3.0-or-later
// Wraps a loop in another, which runs it strip by strip.
#pragma once

#include "plan/strip-mining.h"

namespace sidecheck {

// Leaves SSA form, dominators and loops to finish_changes().
void emit_strip_mining(const StripMiningPlan &plan);

} // namespace sidecheck
