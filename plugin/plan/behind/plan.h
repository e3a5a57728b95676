// SPDX-License-Identifier: GPL-3.0-or-later
// What `behind` will do to one function.
#pragma once

#include "model/slices/stages.h"
#include "plan/behind/early-send.h"
#include "plan/ledger.h"

namespace sidecheck::behind {

// A node of the access pattern that is copied into the job.
struct EagerRead {
  Access access;
  tree low, bytes;
  double expected_bytes;
};

struct Job {
  Predicate predicate;
  std::vector<EagerRead> copies;
  std::vector<LazyRead> reads;
  Window window;
  std::optional<EarlySend> early_send;
  std::vector<Stage> stages;       // If there are any, the two threads share the job.
  double cycles = 0;               // What the main thread saves each time.
  bool cycles_are_a_guess = false; // They depend on trip counts that are not known yet.
  // The same as an expression, where it depends on trip counts that are known on entry.
  tree cycles_at_run_time = NULL_TREE;

  // Whether it is handed over at once, rather than with a segment full of others.
  bool is_prompt() const;
};

using Induction = LoopBounds::Induction;

// One job that stands for all the jobs of a run of iterations. It has a tag for each iteration,
// with a bit for each member that was reached, and a record of the operands that vary.
struct Strip {
  class loop *loop = nullptr;
  std::vector<size_t> members; // Indices of jobs, in program order.
  unsigned length = 0;         // In iterations.
  // The whole loop fits: it is a plain buffer, opened once before the loop.
  bool is_plain = false;
  std::vector<tree> invariants, varying;
  std::vector<Induction> inductions;
  // For each member, the varying operands that no earlier one is sure to have recorded.
  std::vector<std::vector<tree>> recorded;
  double cycles = 0; // Of the checks of one iteration.
  // The members that the helper evaluates without looking at the tags.
  unsigned speculated = 0;
  // The likeliest tags, less the speculated members. Each gets a straight-line slice.
  std::vector<unsigned> hot_paths;
};

struct BehindPlan {
  std::vector<Job> jobs;
  std::vector<Strip> strips;
  Independent independent; // Why some stores need no join.

  void print(FILE *file) const;
};

// Plans the current function's SEEDS, with any other OPEN checks in their predicates, and records
// in LEDGER where each goes and why.
BehindPlan plan_behind(const FunctionInfo &info, const std::vector<Check> &open,
                       const std::vector<Check> &seeds, Ledger &ledger);

} // namespace sidecheck::behind
