// SPDX-License-Identifier: GPL-3.0-or-later
// Tells the verifier where each job is sent, what it reads in place, and why it may outlive a
// store.
#pragma once

#include "emit/behind/site.h"
#include "plan/behind/plan.h"
#include "verify/marks.h"

namespace sidecheck::behind {

class JobMarker {
public:
  // The function must still be as it was planned for. Does nothing without -fchecking.
  explicit JobMarker(const BehindPlan &plan);

  // Once all has been emitted.
  std::vector<verify::JobMarks> marks(const Sites &sites) const;

private:
  const BehindPlan &plan_;
  std::vector<verify::JobMarks> marks_;
  std::map<size_t, verify::JobMarks> early_marks_; // By the index of the job.
};

} // namespace sidecheck::behind
