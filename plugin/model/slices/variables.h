// SPDX-License-Identifier: GPL-3.0-or-later
// Decides how the local variables of a predicate reach the helper. Before SRA has run, every
// iterator and closure of an inlined algorithm is one.
#pragma once

#include "model/slices/sinking.h"

namespace sidecheck::behind {

// The variables that BODY may write.
std::unordered_set<tree> written_variables(const std::vector<gimple *> &body);

// Whether the program can do without the region's writes to VARIABLE.
bool is_scratch(const FunctionInfo &info, const Region &region, const RegionStatements &statements,
                tree variable);

// Returns nothing if the variable can neither be copied nor read in place.
std::optional<Variable::Transport> transport_of(const FunctionInfo &info,
                                                const RegionStatements &statements, tree variable,
                                                bool is_written);

} // namespace sidecheck::behind
