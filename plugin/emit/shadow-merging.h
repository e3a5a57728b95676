// SPDX-License-Identifier: GPL-3.0-or-later
// Puts the members of each group of AddressSanitizer's tests behind one look at their shadow.
#pragma once

#include "plan/shadow-merging.h"

namespace sidecheck {

// Leaves SSA form, dominators and loops to finish_changes().
void emit_shadow_group(const ShadowGroup &group);

} // namespace sidecheck
