// SPDX-License-Identifier: GPL-3.0-or-later
// Tells the verifier which statements are copies, and which checks the plans have named.
#pragma once

#include "emit/round.h"
#include "plan/shadow-merging.h"
#include "verify/marks.h"

namespace sidecheck {

verify::LoopMarks marks_of_proofs(const std::vector<Check> &proved);
verify::LoopMarks marks_of(const ShadowMergingPlan &plan);

// Valid until finish_changes().
verify::LoopMarks marks_of(const EmittedRound &round);

} // namespace sidecheck
