// SPDX-License-Identifier: GPL-3.0-or-later
// Emits a job's eager copies. They follow its fixed part, each at an address congruent to that of
// its original, and a bias in the fixed part leads from the one to the other.
#pragma once

#include "emit/copier.h"
#include "emit/runtime.h"
#include "plan/behind/plan.h"

namespace sidecheck::behind {

class CopyEmitter {
public:
  CopyEmitter(const std::vector<EagerRead> &copies, JobLayout &layout);

  // The size of a job whose fixed part has FIXED_BYTES. It may be more than a job can hold.
  tree measure(Code &code, HOST_WIDE_INT fixed_bytes);
  void write_job(Code &code, tree job) const;

  // In the slice, before the predicate is copied. Returns the size of the job.
  tree read_job(Code &code, tree job, HOST_WIDE_INT fixed_bytes);
  // And afterwards.
  void redirect_reads(const BlockCopier &copier, tree job) const;

private:
  struct Place {
    HOST_WIDE_INT bias_offset;
    tree start = NULL_TREE, bytes = NULL_TREE; // In the sender.
    tree bias = NULL_TREE;                     // In the slice.
  };

  const std::vector<EagerRead> &copies_;
  std::vector<Place> places_;
  HOST_WIDE_INT size_offset_ = 0;
  tree size_ = NULL_TREE;
};

} // namespace sidecheck::behind
