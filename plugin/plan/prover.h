// SPDX-License-Identifier: GPL-3.0-or-later
// Gathers the facts that hold at a statement, and proves inequalities from them at compile time.
#pragma once

#include "omega/system.h"

#include "model/checks/check.h"
#include "model/values/condition.h"
#include "model/values/values.h"
#include "support/gcc.h"

namespace sidecheck {

using Facts = std::vector<const Fact *>;

class Prover {
public:
  // How the queries were settled, for the dump.
  struct Counters {
    unsigned long queries = 0, by_filter = 0, by_omega = 0, budgets_exhausted = 0;
  };

  // CHECKS tells which branches and calls are checks. It must outlive the prover.
  Prover(Values &values, const std::unordered_map<const gimple *, Check> &checks,
         Counters &counters)
      : values_(values), checks_(checks), counters_(counters) {}

  // The nearest of the facts that hold. They live as long as the prover.
  Facts facts_before(gimple *statement);
  Facts facts_at_end(basic_block block);
  Facts facts_on(edge way);
  // Adds NEW_FACTS to FACTS, simplified by them.
  void assume(std::vector<Fact> new_facts, Facts &facts);

  // FORM, with each atom that is seen not to wrap replaced by its polynomial.
  Polynomial resolve(const Polynomial &form, const Facts &facts) const;
  // Whether FORM >= 0 follows from the atoms' ranges and at most one fact.
  bool is_obvious(const Polynomial &form, const Facts &facts) const;
  // The same from all the facts, by the Omega test where need be.
  bool proves(const Polynomial &form, const Facts &facts);
  bool proves(const Condition &condition, const Facts &facts);

private:
  const Facts &facts_at_start(basic_block block);
  void add_branch(edge branch, Facts &facts);
  void add_calls(basic_block block, gimple *end, Facts &facts);
  Polynomial resolve(const Polynomial &form, const Facts &facts, unsigned &steps) const;
  bool follows(const Polynomial &form, const Polynomial &fact) const;
  bool is_discharged(const Fact &fact, const Facts &facts) const;
  std::vector<Polynomial> relevant(const Polynomial &form, const Facts &facts) const;

  Values &values_;
  const std::unordered_map<const gimple *, Check> &checks_;
  Counters &counters_;
  std::deque<Fact> storage_;
  std::unordered_map<basic_block, Facts> at_start_;
  std::unordered_map<const gimple *, Facts> of_call_;
};

} // namespace sidecheck
