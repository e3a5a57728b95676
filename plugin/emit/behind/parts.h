// SPDX-License-Identifier: GPL-3.0-or-later
// Has a slice evaluate only the units [from, to) of its stages, which are numbered in a row.
//
//     for (i = 0; i < n; i++)          for (i = from; i < min(to, n); i++)
//       if (!ok(i)) fail;        =>      if (!ok(i)) fail;
//     if (!f(p)) fail;                 if (to <= n) return passed;
//                                      if (from <= n && !f(p)) fail;
#pragma once

#include "emit/copier.h"
#include "emit/runtime.h"
#include "model/slices/stages.h"

namespace sidecheck::behind {

class PartEmitter {
public:
  // Takes the first places in LAYOUT, if there are any stages.
  PartEmitter(const std::vector<Stage> &stages, JobLayout &layout);

  // Writes the lengths of the loops to JOB, and returns the number of units.
  tree write_job(Code &code, tree job) const;

  // In the slice, before the predicate is copied.
  void read_job(Code &code, tree job, tree report);
  // And afterwards. A part that ends early jumps to PASSED.
  void confine(const BlockCopier &copier, basic_block passed) const;

private:
  struct Bounds {
    tree start, units; // Of the stage, in the row.
  };

  void confine_loop(const Stage &stage, Bounds bounds, const BlockCopier &copier,
                    basic_block passed) const;
  void confine_call(const Stage &stage, Bounds bounds, const BlockCopier &copier,
                    basic_block passed) const;

  const std::vector<Stage> &stages_;
  std::vector<HOST_WIDE_INT> lengths_; // Their offsets, for the loops.
  std::vector<Bounds> bounds_;
  tree from_ = NULL_TREE, to_ = NULL_TREE;
};

} // namespace sidecheck::behind
