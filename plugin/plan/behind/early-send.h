// SPDX-License-Identifier: GPL-3.0-or-later
// Follows the program backwards from a check, to the earliest point at which its job can be sent.
//
//     work(out);                  if (out and t are apart) { n = t->size; sent = send(t, n); }
//     n = t->size;          =>    work(out);
//     assert(valid(t, n));        n = t->size;
//                                 if (!sent) assert(valid(t, n));
//
// From there the check must be certain to be reached, with no fence, check or join on the way, and
// no write to what it reads.
#pragma once

#include "plan/behind/window.h"

namespace sidecheck::behind {

struct EarlySend {
  // Exactly one of these says where.
  gimple *before = nullptr;
  edge on_edge = nullptr;

  // Statements on the way that the job needs, and that are therefore repeated there. In order.
  std::vector<gimple *> repeated;
  // If one of these holds, the job is not sent.
  std::vector<Overlap> tests;
  // The main thread's work on the way.
  double cycles = 0;
};

// What sending a job takes, besides its predicate.
struct JobInputs {
  const std::vector<LazyRead> &reads;
  std::vector<Access> copied;
  std::vector<tree> expressions;
  bool may_test_overlap;
};

// BARRED holds the statements and edges that other jobs have taken, or at which any is joined.
std::optional<EarlySend> early_send_for(const FunctionInfo &info, Interference &interference,
                                        const Predicate &predicate, const JobInputs &inputs,
                                        const std::unordered_set<const void *> &barred);

} // namespace sidecheck::behind
