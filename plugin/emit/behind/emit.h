// SPDX-License-Identifier: GPL-3.0-or-later
// Carries out a plan for `behind`.
#pragma once

#include "plan/behind/plan.h"

namespace sidecheck::behind {

// Changes the current function. Leaves dominators, loops and SSA form up to date.
void emit_behind(const BehindPlan &plan);

} // namespace sidecheck::behind
