// SPDX-License-Identifier: GPL-3.0-or-later
// How the verifier moves through a function, and how it complains.
#pragma once

#include "support/gcc.h"

namespace sidecheck::verify {

// STATEMENT, which may be null, breaks the invariant with this NUMBER.
[[noreturn]] void broken(int number, const char *how, const gimple *statement);

// Those that run: no PHI, label or debug statement.
std::vector<gimple *> statements_of(basic_block block);
// Of the whole of the current function.
std::vector<gimple *> all_statements();

// Leaves out the way that a constant branch never takes.
std::vector<edge> live_successors(basic_block block);

// Visits each block that can be reached from FIRST once, over the edges that VISIT returns for it.
void flood(basic_block first, const std::function<std::vector<edge>(basic_block)> &visit);

// If BLOCK ends in a test of whether two values are equal, and IS_WANTED holds of either, the edge
// that is taken if they are.
edge edge_if_equal(basic_block block, const std::function<bool(tree)> &is_wanted);

// The assembler name of the function that STATEMENT calls; empty if there is none.
std::string_view callee_of(const gimple *statement);

// Whether VALUE is the result of a call to the function with this NAME.
bool is_result_of(tree value, std::string_view name);

} // namespace sidecheck::verify
