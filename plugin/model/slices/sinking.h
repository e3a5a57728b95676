// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the statements before a region that exist only for its checks.
#pragma once

#include "model/slices/predicate.h"

namespace sidecheck::behind {

// The statements of a region and of the failure paths that only it leads to.
class RegionStatements {
public:
  RegionStatements(const FunctionInfo &info, const Region &region);

  void add(const gimple *statement) { statements_.insert(statement); }
  bool holds(const gimple *statement) const { return statements_.count(statement) != 0; }
  // Whether every use of NAME, debug binds aside, lies within.
  bool holds_uses_of(tree name) const;

  // The leader and the statements of the region's blocks, in order.
  const std::vector<gimple *> &interior() const { return interior_; }
  const std::vector<gimple *> &failure_statements() const { return failure_statements_; }

private:
  StatementSet statements_;
  std::vector<gimple *> interior_, failure_statements_;
};

// Returns the statements that can move down into REGION, in order, and adds them to STATEMENTS. A
// load is never among them, since its value is sent instead.
std::vector<gimple *> find_sinkable(const FunctionInfo &info, const Region &region,
                                    const StatementSet &taken, RegionStatements &statements,
                                    Obstacle &obstacle);

} // namespace sidecheck::behind
