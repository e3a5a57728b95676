// SPDX-License-Identifier: GPL-3.0-or-later
// Summarises a function while its body is still there, for the callers that are compiled later.
#pragma once

#include "model/effects/effects.h"
#include "options/options.h"

namespace sidecheck::behind {

// What a call to the current function does, given the summaries that its callees have so far.
Effects summarise(const Options &options, bool is_recursive);

// The blocks from FAILURE to the handlers, each after one of its predecessors.
std::vector<basic_block> failure_path(edge failure);

} // namespace sidecheck::behind
