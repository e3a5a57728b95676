// SPDX-License-Identifier: GPL-3.0-or-later
// Counts how often statements of the current function run. libhelper keeps the counters, and adds
// them to a file when the program exits.
#pragma once

#include "model/checks/check.h"

namespace sidecheck {

class Counters {
public:
  // Those of STATEMENTS that always run together share a counter, so long as only a failure that
  // ends the process, in one of CHECKS, could part them.
  Counters(const std::unordered_set<gimple *> &statements, const std::vector<Check> &checks);

  unsigned size() const { return places_.size(); }
  // Nothing for a statement that is no longer in the function.
  std::optional<unsigned> number_of(gimple *statement) const;

  // Adds the code, and brings SSA form up to date. PATH names the file.
  void emit(const std::string &path) const;

private:
  std::vector<gimple *> places_; // Each counter goes up just before its statement here.
  std::unordered_map<gimple *, unsigned> numbers_;
};

// Has the counts written before each call that ends the program without running its destructors,
// as a forked child's `_exit` does. Says whether there is any.
bool write_counts_before_sudden_exits();

} // namespace sidecheck
