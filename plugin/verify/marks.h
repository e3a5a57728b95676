// SPDX-License-Identifier: GPL-3.0-or-later
// All that the verifier is told about a change. The rest it reads from the GIMPLE.
#pragma once

#include "support/gcc.h"

namespace sidecheck::verify {

using Statements = std::unordered_set<const gimple *>;

// Blocks that have lost checks, and the test that lets control into them.
struct CheckFreeCopy {
  std::unordered_set<basic_block> blocks;
  // The two ways out of its guard. Both are null if a watermark test stands in place of a guard.
  edge passed = nullptr, failed = nullptr;
  Statements removed;
};

struct LoopMarks {
  // For each statement of a new copy of a loop, the statement that it was copied from.
  std::unordered_map<const gimple *, const gimple *> originals;
  std::vector<CheckFreeCopy> copies;
  // Checks that were removed without any test.
  Statements proved;
  // Loads that now take a value from before the loop.
  Statements preloaded;
  // Exit tests that now end a strip, and so lead back into their loop as well.
  Statements strip_exits;
  // AddressSanitizer's tests that are skipped when an added look at the shadow finds zero.
  Statements bypassed;
};

// Memory that a slice reads in place: a reference, or what a pointer leads to, or else whatever the
// statement may read.
struct LazyMemory {
  gimple *reader;
  tree reference, pointer;
};

struct JobMarks {
  // The job may be pending from the start of this block.
  basic_block sent = nullptr;
  // For a job that is sent early, where its check begins and ends. Other marks take over there.
  std::vector<basic_block> ends;
  std::vector<LazyMemory> reads;
  // Stores that the job may outlive, each with the name of the proof that it misses those reads.
  std::unordered_map<const gimple *, const char *> proofs;
  // Stores that it may outlive once an overlap test has passed.
  Statements tested;
  // Whether such tests were made before the job was sent, for every store.
  bool is_tested_first = false;
};

} // namespace sidecheck::verify
