// SPDX-License-Identifier: GPL-3.0-or-later
// What the checks of a function add to its size: their conditions and their failure paths.
#pragma once

#include "model/checks/check.h"
#include "support/gcc.h"

namespace sidecheck {

// A failure path that can become a function of its own: it is entered at one statement, and left
// only by ending the process, by a jump, or by an exception that leaves the function too.
struct FailurePath {
  std::vector<basic_block> blocks; // The first dominates the others.
  gimple *start;                   // In the first block. What precedes it is not part of the path.
  std::vector<tree> inputs;        // The SSA names that it reads and does not define.
  int size;                        // In the inliner's units.
};

// The failure paths of CHECKS that are self-contained. Needs dominators.
std::vector<FailurePath> find_movable_failure_paths(function *fun,
                                                    const std::vector<Check> &checks);

// The variables in the frame that STATEMENT reads, writes or takes the address of.
std::vector<tree> frame_variables_of(gimple *statement);

// The blocks that may run although none of the edges in FAILURES is taken.
std::vector<basic_block> passing_blocks(function *fun, const std::unordered_set<edge> &failures);

// The statements that a build without checks would not have.
class CheckingCode {
public:
  CheckingCode(function *fun, const std::vector<Check> &checks);

  bool contains(const gimple *statement) const { return work_.count(statement) == 0; }

  // A size in the inliner's units, with and without checking code.
  struct Size {
    int checked = 0, unchecked = 0;
    void operator+=(Size other) { checked += other.checked, unchecked += other.unchecked; }
  };
  Size size_of(basic_block block) const;
  Size size_of(function *fun) const;

private:
  std::unordered_set<const gimple *> work_;
};

} // namespace sidecheck
