// SPDX-License-Identifier: GPL-3.0-or-later
// Chooses how each node of a job's access pattern travels, and when the job is sent.
#pragma once

#include "plan/behind/plan.h"

namespace sidecheck::behind {

// Fills in JOB from its predicate.
void choose_transport(const FunctionInfo &info, Interference &interference,
                      const StatementSet &moving, Job &job);

// Sends each of JOBS as early as it can be, once all their joins are known.
void choose_early_sends(const FunctionInfo &info, Interference &interference,
                        const StatementSet &moving, std::vector<Job> &jobs);

} // namespace sidecheck::behind
