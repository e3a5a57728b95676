// SPDX-License-Identifier: GPL-3.0-or-later
// A predicate set apart in the function, so that it can be copied to a slice and be skipped.
//
//     head: work; sunk statements; anchor          top: work       (what sends the job goes here)
//               |                           |
//             blocks            =>         entry: sunk statements; anchor
//             /    \                        blocks
//          continuation                    merge -> continuation
#pragma once

#include "emit/code.h"
#include "emit/copier.h"
#include "model/slices/predicate.h"

namespace sidecheck::behind {

// Adds a copy of ASSIGNMENT, whose result stands for the original's once SSA form is updated.
void repeat(Code &code, gimple *assignment);

class Site {
public:
  // Changes the CFG. Of two predicates in one block, the later must come first.
  explicit Site(const Predicate &predicate);

  const Predicate &predicate() const { return predicate_; }
  basic_block in_place() const { return entry_; }
  basic_block merge() const { return merge_; }
  profile_count count() const { return count_; }

  // Starts the code that decides between sending the job and jumping to in_place().
  Code begin_sending();
  // Repeats the prefix. A guard that fails jumps to REFUSED.
  void run_prefix(Code &code, basic_block refused) const;
  // Jumps past the predicate.
  void end_sending(Code &code) const;
  // Corrects the profile of the predicate, once all the jumps to in_place() have been made.
  void scale_counts();

  // What becomes of a check that fails in a copy.
  struct OnFailure {
    basic_block give_up; // Where it leads,
    tree report;         // unless this is given and not zero: then it takes its failure path.
  };

  // Copies the slice to CODE, in a new function, and goes on after it. COPIER has the operands.
  void copy_slice(Code &code, BlockCopier &copier, OnFailure on_failure) const;

private:
  void forget_debug_uses() const;

  const Predicate &predicate_;
  basic_block entry_, merge_;
  profile_count count_;
  std::vector<basic_block> blocks_; // From entry_, without merge_.
};

// One for each job of a plan.
using Sites = std::vector<std::unique_ptr<Site>>;

} // namespace sidecheck::behind
