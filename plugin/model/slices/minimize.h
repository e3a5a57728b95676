// SPDX-License-Identifier: GPL-3.0-or-later
// Lessens the number of operands that a job carries.
#pragma once

#include "model/slices/predicate.h"

namespace sidecheck::behind {

// Where several operands derive from one value, sends that value and has the helper recompute the
// rest. Where one cheap statement among RETAINABLE combines several, sends its result instead.
void minimize_operands(Predicate &predicate, const StatementSet &retainable);

} // namespace sidecheck::behind
