// SPDX-License-Identifier: GPL-3.0-or-later
// Writes a guard as GIMPLE.
#pragma once

#include "plan/guard.h"

namespace sidecheck {

class Code;

// For statements of a guard that no expression of the user's describes: what it needs of them.
using GuardNeeds = std::unordered_map<const gimple *, const char *>;

// Call it before the function changes.
void write_routines_for(const Guard &guard);

class GuardEmitter {
public:
  // Writes at the end of START, which has no successor yet.
  GuardEmitter(const GuardContext &context, basic_block start) : context_(context), block_(start) {}

  // Goes on if GUARD holds, as it does with the given PROBABILITY, and jumps to OTHERWISE if not.
  void require(const Guard &guard, basic_block otherwise, profile_probability probability);

  // Call it once the whole guard has passed.
  void note_success();
  // Computes what VALUE is in the scope's first iteration.
  tree first_value(tree value);
  // Computes FORM modulo 2^64.
  tree word_of(const Polynomial &form);

  // The block that is being written, which has no successor yet.
  basic_block block() const { return block_; }
  // Goes on in BLOCK, which the current one dominates.
  void resume(basic_block block) { block_ = block; }

  const GuardNeeds &needs() const { return needs_; }
  // The tests that the guard has worked out, as against the comparisons that the program makes too.
  const std::vector<gcond *> &inequalities() const { return inequalities_; }

private:
  void require(const Guard &guard, basic_block otherwise);
  gcond *test_of(const Guard &test);
  tree repeat(tree name);
  tree select(gphi *phi);
  tree word_of(AtomId id);
  tree wrapping(tree_code code, tree type, tree first, tree second);
  tree convert(tree type, tree value);
  tree build(tree_code code, tree type, tree first, tree second);
  void add(gimple_seq statements);

  // In guard-scans.cc.
  void require(const DataScan &scan, basic_block otherwise);
  void require(const ShadowScan &scan, basic_block otherwise);
  void fail_if(Code &code, tree_code test, tree left, tree right, basic_block otherwise,
               int percent, const char *need);
  void require_remembering(Code &code, const ShadowScan &scan, tree start, tree end, tree trips,
                           basic_block otherwise);
  void require_enough_trips(Code &code, const ShadowScan &scan, tree trips, basic_block otherwise);
  void require_dense(Code &code, const ShadowScan &scan, tree bytes, tree trips,
                     basic_block otherwise);
  void require_clean(Code &code, tree start, tree end, basic_block otherwise);
  void back_off(Code &code, basic_block otherwise);

  const GuardContext &context_;
  basic_block block_;
  profile_probability each_passes_;
  // What has been computed on the way to the block.
  std::unordered_map<tree, tree> computed_;
  std::map<AtomId, tree> extremes_;
  GuardNeeds needs_;
  std::vector<gcond *> inequalities_;
  tree skips_ = NULL_TREE, penalty_ = NULL_TREE; // Register variables.
};

} // namespace sidecheck
