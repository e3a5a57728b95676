// SPDX-License-Identifier: GPL-3.0-or-later
// Tells which of the main thread's writes a job's read must not be moved across. Aliasing is asked
// first, and what it leaves open goes to the dependence analysis.
#pragma once

#include "model/slices/predicate.h"
#include "plan/flow.h"

namespace sidecheck::behind {

// Pairs of a load and a store that may alias, but of which the second never touches what the first
// has touched earlier.
using Independent = std::set<std::pair<const gimple *, const gimple *>>;

class Interference {
public:
  explicit Interference(const FunctionInfo &info)
      : info_(info), flow_(info.layout(), info.checks()) {}

  // Whether READ, which belongs to PREDICATE, must be made before WRITE: an anti-dependence.
  bool must_precede(const Predicate &predicate, const Access &read, const Access &write);
  // Whether it must be made after WRITE: a flow dependence.
  bool must_follow(const Predicate &predicate, const Access &read, const Access &write);

  // What the dependence analysis has cleared so far.
  const Independent &independent() const { return independent_; }

private:
  bool can_analyse(const Predicate &predicate, const Access &read, const Access &write) const;
  bool may_depend(const Access &source, const Access &sink);

  const FunctionInfo &info_;
  FunctionFlow flow_;
  Independent independent_;
};

} // namespace sidecheck::behind
