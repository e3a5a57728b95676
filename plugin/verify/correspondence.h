// SPDX-License-Identifier: GPL-3.0-or-later
// Matches the changed function with its baseline, statement by statement. Each statement is either
// a version of one of the program's, or has been added. This is the second half of invariant 1.
#pragma once

#include "verify/baseline.h"
#include "verify/marks.h"

namespace sidecheck::verify {

class Correspondence {
public:
  Correspondence(const Baseline &before, const LoopMarks &marks);

  // Every version of a statement is still there and unchanged, unless a mark names it.
  void verify_statements() const;
  // Every version leads on to a version of what the original led to, whatever added code lies
  // between.
  void verify_paths() const;

  const Baseline &before() const { return before_; }
  // Null for added code.
  const gimple *original_of(const gimple *statement) const;
  bool is_added(const gimple *statement) const { return !original_of(statement); }
  std::vector<gimple *> added_statements() const;

private:
  // The first of the program's statements on each path from BLOCK; null for the function's end.
  std::vector<const gimple *> reached_from(basic_block block) const;
  std::vector<edge> ways_on_from(basic_block block) const;
  void find_bypass(const gimple *test);
  void find_replacement(const gimple *check, std::vector<gimple *> &unmatched);
  void verify_version(const gimple *version) const;
  void verify_removal(const gimple *check) const;
  bool widens_removed_arithmetic(const gimple *original) const;
  void verify_step(const gimple *from, int label, const gimple *to) const;
  bool can_repeat(const gimple *first, const gimple *last) const;

  const Baseline &before_;
  const LoopMarks &marks_;
  Statements removed_;
  // The originals of the statements that some version has lost altogether.
  Statements deleted_;
  // The names that removed arithmetic defined.
  std::unordered_set<uintptr_t> unchecked_results_;
  // A new statement that does the work of a removed check, and that check.
  std::unordered_map<const gimple *, const gimple *> replaced_;
  Statements with_replacement_;
  // The edges that skip a marked test because the shadow is clean.
  std::unordered_set<edge> bypasses_;
};

} // namespace sidecheck::verify
