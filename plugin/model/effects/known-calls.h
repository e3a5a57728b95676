// SPDX-License-Identifier: GPL-3.0-or-later
// The closed lists of calls whose effects are known without a summary.
#pragma once

#include "model/effects/effects.h"

namespace sidecheck {

// Returns nothing if CALL is on no list.
std::optional<Effects> effects_of_known(const gcall *call);

} // namespace sidecheck
