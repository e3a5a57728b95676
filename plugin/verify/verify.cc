// SPDX-License-Identifier: GPL-3.0-or-later
#include "verify/verify.h"

#include "verify/entries.h"
#include "verify/isolation.h"
#include "verify/joins.h"

namespace sidecheck::verify {

void verify_loops(const Baseline &before, const LoopMarks &marks) {
  if (!flag_checking)
    return;
  const Correspondence code(before, marks);
  code.verify_statements();
  code.verify_paths();
  for (const CheckFreeCopy &copy : marks.copies)
    verify_entry(code, copy);
  verify_guards(code);
  verify_new_functions(code);
  verify_letting_go(code);
}

void verify_jobs(const Baseline &before, const std::vector<JobMarks> &jobs) {
  if (!flag_checking)
    return;
  const LoopMarks no_copies;
  const Correspondence code(before, no_copies);
  verify_new_functions(code);
  for (const JobMarks &job : jobs)
    verify_joins(code, job);
}

} // namespace sidecheck::verify
