// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps alive the checks that GCC would delete along with others.
//
//     n = .UBSAN_CHECK_ADD (a, b);
//     if (n % 8 > 7) fail ();
//
// The first check is part of a computation, and goes once nothing uses its result. So does a call
// in which AddressSanitizer may report, and the division or load that crashes after a recovering
// sanitizer has reported it. Removing the second check must not remove the first, nor let it sink
// into a branch that is not taken. And where a guard has failed, GCC must not learn that the
// fallback overflows: it would compute the result itself, and drop the test.
#pragma once

#include "emit/round.h"
#include "model/checks/failure-path.h"

namespace sidecheck {

// Whether STATEMENT is one of those that report or crash only while their result is used.
bool is_part_of_check(gimple *statement);

// Gives VALUE, an SSA name or a place in memory, a use right after a statement.
void retain(tree value, gimple *after);

// A copy of VALUE, an integer or a pointer, of which GCC can learn nothing.
tree conceal(tree value, gimple *before);

// To GCC, UBSan's checked arithmetic has no effect. In the plain build the checks around it keep it
// in its place, and keep its result from being overwritten unread. Once those are gone, this does.
void keep_reports_in_place(function *fun);

class Retention {
public:
  // Before any check of FUN is removed.
  Retention(function *fun, const Options &options);
  // Before the PROVED checks are removed.
  void note_proofs(const std::vector<Check> &proved);
  // Before ROUND is emitted, and after.
  void note_plans(const Round &round);
  void note_emitted(EmittedRound &emitted);
  // After the last removal: gives a use to each such result, and pins what could move.
  void apply() const;

private:
  void add_inputs_of(const std::vector<Check> &removed);
  void add_inputs_of(gimple *statement);
  void add_invariants_of(const Loop *nest);
  bool is_held_in_place(gimple *statement) const;

  std::optional<CheckingCode> checking_; // Nothing where no check can be lost in this way.
  std::unordered_set<gimple *> visited_, replaced_;
  std::vector<gimple *> endangered_;
  // Checked arithmetic that GCC could move out of its loop, ahead of earlier checks, once nothing
  // holds back its loads.
  std::vector<gimple *> invariants_;
  std::vector<gcond *> revealing_; // The tests whose failure may tell of an overflow.
};

} // namespace sidecheck
