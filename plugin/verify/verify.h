// SPDX-License-Identifier: GPL-3.0-or-later
// Confirms, under -fchecking, that emitted code keeps the invariants that the contract rests on:
//
// 1. A check-free copy is entered only through the passing edge of its guard or watermark test, and
//    differs from its original only by the checks that the plan names.
// 2. A guard, a scan and a slice store only to their own locals, and call only what a closed list
//    allows.
// 3. On every path from sending a job to a fence, a return, a failure path, or a store that may
//    reach its lazy memory, there is a join.
// 4. Every way out of an `ahead` loop lets go of the helper.
//
// The verifier shares no code with the model, the planner or the emitters, so that one mistake
// cannot be made on both sides. A broken invariant is an internal error that shows the statement.
#pragma once

#include "verify/baseline.h"
#include "verify/marks.h"

namespace sidecheck::verify {

// Call this before SSA form is updated, while a copy still uses the names of its original.
void verify_loops(const Baseline &before, const LoopMarks &marks);

void verify_jobs(const Baseline &before, const std::vector<JobMarks> &jobs);

} // namespace sidecheck::verify
