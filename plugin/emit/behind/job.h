// SPDX-License-Identifier: GPL-3.0-or-later
// Emits a job that is sent by itself: its slice, and the code that sends it.
#pragma once

#include "emit/behind/copies.h"
#include "emit/behind/parts.h"
#include "emit/behind/site.h"

namespace sidecheck::behind {

// The addresses that the pending jobs of one site read in place, in register variables.
struct WatchedRange {
  tree low, high;
};

// Jumps to TARGET if WRITTEN and the range from LOW to HIGH have a byte in common.
void jump_if_overlapping(Code &code, const AddressRange &written, tree low, tree high,
                         basic_block target);

class JobEmitter {
public:
  // Outlines the slice.
  JobEmitter(const Job &job, Site &site);

  // Leaves SSA form to be updated, so no slice can be outlined afterwards.
  void send();

  // For a read that one of the job's joins tests.
  WatchedRange watched(size_t read) const { return watched_.at(read); }

private:
  void lay_out();
  void outline();
  void watch(Code &code);
  void write_job(Code &code, tree job) const;
  tree admit(Code &code, basic_block refused);
  void send_cheap(Code &code, basic_block refused);
  tree send_prompt(Code &code, basic_block refused);
  tree send_early();
  void call_slice(Code code);

  const Job &job_;
  const Predicate &predicate_;
  Site &site_;
  JobLayout layout_;
  PartEmitter parts_;
  CopyEmitter copies_;
  std::vector<HOST_WIDE_INT> operands_, variables_;
  tree slice_ = NULL_TREE;
  std::map<size_t, WatchedRange> watched_;
};

// `uint64_t slice(const void *job, int report)`, entered COUNT times.
std::unique_ptr<NewFunction> new_slice(profile_count count);

} // namespace sidecheck::behind
