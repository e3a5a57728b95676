// SPDX-License-Identifier: GPL-3.0-or-later
// Follows the program from where a job is sent to where it must be joined.
#pragma once

#include "model/memory/address-ranges.h"
#include "plan/behind/interference.h"

namespace sidecheck::behind {

// A run-time test of whether a store reaches one of a job's lazy reads.
struct Overlap {
  size_t read; // Its index.
  AddressRange written;
};

constexpr size_t max_overlap_tests = 8; // At one place.

struct Join {
  // Exactly one of these says where.
  gimple *before = nullptr;
  edge on_entry = nullptr;       // To a loop that holds the cause.
  basic_block failure = nullptr; // At the start of a failure path.

  gimple *cause = nullptr;
  bool is_fence = false;
  std::vector<Overlap> tests; // If there are any, it joins only when one of them holds.
  double runs = 0;

  const void *place() const;
  basic_block block() const {
    return before ? gimple_bb(before) : on_entry ? on_entry->src : failure;
  }
};

// A node of the access pattern that the helper reads in place.
struct LazyRead {
  Access access;
  std::optional<AddressRange> range;
};

// Accesses through one pointer are taken to overlap, unless their ranges are plainly apart.
bool is_worth_testing(const Access &write, const AddressRange &written, const LazyRead &read);

struct Window {
  std::vector<Join> joins;
  // The main thread's work while the job is pending, for each time that it is sent.
  double cycles = 0;
  // Whether the job may be sent again before it is joined.
  bool streams = false;
  // The reads that a store forces to be joined.
  std::set<size_t> disturbed;
};

// MOVING holds the bodies of all predicates, which the main thread may skip.
Window window_after(const FunctionInfo &info, Interference &interference,
                    const Predicate &predicate, const std::vector<LazyRead> &reads,
                    const StatementSet &moving);

} // namespace sidecheck::behind
