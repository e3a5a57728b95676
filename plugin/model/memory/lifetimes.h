// SPDX-License-Identifier: GPL-3.0-or-later
// AddressSanitizer poisons a variable when its scope ends. This tells where that may have happened.
#pragma once

#include "model/memory/shadow.h"

namespace sidecheck {

// A marked variable is confined if it cannot be used after its scope: no address of it is kept, and
// no statement names it there. This lists the statements that concern such variables.
struct Confinement {
  // Not those of one that may hold an address when the program exits. LeakSanitizer must find that.
  std::vector<gimple *> marks;
  // Those of bytes that plainly lie within one.
  std::vector<gimple *> tests;
  // The calls that are given the address of one, each with that variable.
  std::vector<std::pair<gimple *, tree>> loans;
};

class Lifetimes {
public:
  explicit Lifetimes(function *fun);

  // Whether a variable's scope may have ended.
  using HasEnded = std::function<bool(tree variable)>;
  // Calls VISIT for each statement and PHI, with what holds before it.
  void walk(const std::function<void(gimple *, const HasEnded &)> &visit) const;

  Confinement confinement() const;

private:
  using Ended = std::vector<bool>; // By the number of the variable.
  std::unordered_set<tree> roots() const;
  void apply(gimple *statement, Ended &ended) const;

  std::vector<basic_block> blocks_;
  std::unordered_map<tree, size_t> numbers_;
  std::vector<Ended> at_start_; // By block.
  bool is_irregular_;           // Then any scope may have ended anywhere.
};

// Whether FUN may use a scalar in a register after its scope. GCC then reports wherever that value
// reaches a PHI, so a new PHI would be a false report.
bool uses_ended_register(function *fun);

// Whether nothing but the end of its scope can poison VARIABLE. The program itself may poison
// whatever it has an address of.
bool is_poisoned_only_by_scope(tree variable);

} // namespace sidecheck
