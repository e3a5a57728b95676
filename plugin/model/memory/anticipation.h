// SPDX-License-Identifier: GPL-3.0-or-later
// Tells when a guard may compute a value earlier than the program does.
//
// A load may fault unless the checks and conditions in front of it have been passed. It is safe in
// a guard if it can never fault, or if the program is sure to reach it, or a witness that touches
// the same structure, in the first iteration of each loop around it. The guard makes sure of that
// by repeating the tests on the way there.
#pragma once

#include "model/checks/check.h"
#include "model/memory/dereferenceability.h"
#include "model/memory/scope.h"
#include "model/values/comparison.h"
#include "model/values/values.h"
#include "support/gcc.h"

namespace sidecheck {

class Anticipation {
public:
  // CHECKS are those of the scope.
  Anticipation(Scope &scope, Values &values, const Dereferenceability &dereferenceability,
               const std::vector<Check> &checks);

  // Call it in layout order, before asking about anything that follows the check.
  void assume_passes(const Check &check) { passing_.insert(check.statement); }

  // The tests that make it safe to compute VALUE, whose first value the scope must know.
  std::optional<Tests> to_compute(tree value);
  std::optional<Tests> to_compute(const Comparison &comparison);
  // The tests under which the program is sure to run STATEMENT in its first iteration.
  std::optional<Tests> to_reach(gimple *statement) { return path_to(statement); }
  // Whether VALUE can be computed with no test at all.
  bool is_harmless(tree value) const;

private:
  bool is_risky(gimple *statement) const;
  bool add_path_to_load(gimple *load, Tests &tests);
  bool meets_witness(basic_block from, gimple *load, Tests &tests, unsigned &steps);
  bool add_path_to(gimple *statement, Tests &tests);
  const std::optional<Tests> &path_to(gimple *statement);
  const std::optional<Tests> &path_to(basic_block block);
  bool add_step(basic_block from, basic_block to, Tests &tests);
  bool add_statements(basic_block block, gimple *end, Tests *tests);
  bool add_branch(edge taken, Tests &tests);
  bool add_test(const Comparison &comparison, basic_block where, Tests &tests);
  bool is_likely_at_first(const Comparison &comparison);
  bool is_untaken(edge out) const;

  Scope &scope_;
  Values &values_;
  const Dereferenceability &dereferenceability_;
  std::unordered_map<const gimple *, const Check *> checks_;
  std::unordered_set<const gimple *> passing_;
  std::unordered_map<basic_block, std::optional<Tests>> paths_;
  std::unordered_map<gimple *, std::optional<Tests>> statement_paths_;
};

} // namespace sidecheck
