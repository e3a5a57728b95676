// SPDX-License-Identifier: GPL-3.0-or-later
// Puts a function's statements in one order, in which control flows forward but for back edges,
// and each loop is contiguous.
#pragma once

#include "model/cfg/blocks.h"
#include "support/gcc.h"

namespace sidecheck {

class Layout {
public:
  // Valid until the function changes. Keeps positions in the statements' UIDs.
  explicit Layout(function *fun);

  // The blocks of NEST in order, its header first.
  std::vector<basic_block> blocks_of(const Loop *nest) const;

  const std::vector<basic_block> &blocks_of_function() const { return blocks_; }
  size_t index_of(basic_block block) const { return indices_[block->index]; }
  static unsigned position(const gimple *statement) { return gimple_uid(statement); }

private:
  void append(const Loop *nest, const std::vector<std::vector<basic_block>> &members);

  std::vector<basic_block> blocks_;
  std::vector<size_t> indices_; // Into blocks_, by block number.
  unsigned next_position_ = 1;
};

} // namespace sidecheck
