// SPDX-License-Identifier: GPL-3.0-or-later
// Emits a job that is sent by itself: its slice, and the code that sends it.
#pragma once

#include "emit/behind/site.h"
#include "emit/runtime.h"
#include "plan/behind/plan.h"

namespace sidecheck::behind {

// The addresses that the pending jobs of one site read in place, in register variables.
struct WatchedRange {
  tree low, high;
};

class JobEmitter {
public:
  // Outlines the slice.
  JobEmitter(const Job &job, Site &site);

  // Leaves SSA form to be updated, so no slice can be outlined afterwards.
  void send();

  // For a read that one of the job's joins tests.
  WatchedRange watched(size_t read) const { return watched_.at(read); }

private:
  struct Copy {
    HOST_WIDE_INT low, data;
  };

  void lay_out();
  void outline();
  void read_from_copy(gassign *load, tree job, tree low, HOST_WIDE_INT offset) const;
  void watch(Code &code);
  void write_job(Code &code, tree job) const;

  const Job &job_;
  const Predicate &predicate_;
  Site &site_;
  JobLayout layout_;
  std::vector<HOST_WIDE_INT> operands_, variables_;
  std::vector<Copy> copies_;
  tree slice_ = NULL_TREE;
  std::map<size_t, WatchedRange> watched_;
};

// `uint64_t slice(const void *job, int report)`, entered COUNT times.
std::unique_ptr<NewFunction> new_slice(profile_count count);

} // namespace sidecheck::behind
