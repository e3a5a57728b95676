// SPDX-License-Identifier: GPL-3.0-or-later
// A recovering sanitizer reports each check once, and notes that in the check's static data. GCC
// makes those data late, for each statement. So a check that stays in two copies of a loop would be
// reported twice, unless the copies are given the same data.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

class RepeatedReports {
public:
  // Before any loop of FUN is copied.
  explicit RepeatedReports(function *fun);
  // After the last copy.
  void note_copies() const;
  // Or before GCC unrolls LOOP, which it would not have done in the plain build.
  void note_unrolling(const Loop *loop) const;

private:
  void note_copy_of(std::pair<location_t, int> site) const;

  function *fun_;
  std::map<std::pair<location_t, int>, unsigned> originals_;
};

// The pass that gives the copies their data, once GCC has turned all checks but those of arithmetic
// into calls.
unsigned share_reports_of_copies(function *fun);

} // namespace sidecheck
