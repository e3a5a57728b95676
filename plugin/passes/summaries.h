// SPDX-License-Identifier: GPL-3.0-or-later
// The interprocedural passes, which leave what they find out about a function in its attributes.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Register them after the inlining passes.
void register_summary_passes(const char *plugin_name);

} // namespace sidecheck
