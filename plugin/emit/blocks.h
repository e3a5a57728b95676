// SPDX-License-Identifier: GPL-3.0-or-later
// Small changes to the control-flow graph.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// An empty block without edges, in the loop of NEIGHBOUR.
basic_block new_block_after(basic_block neighbour, profile_count count);

// Adds STATEMENT at the end of BLOCK.
void append(basic_block block, gimple *statement);

// An input or output of an asm.
tree asm_operand(std::string_view constraint, tree value);

// Makes FROM, which has no successor yet, fall into TO.
edge fall_into(basic_block from, basic_block to);

// Splits STATEMENT's block right before it.
edge split_before(gimple *statement);

// Cuts WAY. Returns a block at its start with no successor, and one at its end with no predecessor.
std::pair<basic_block, basic_block> open_edge(edge way);

} // namespace sidecheck
