// SPDX-License-Identifier: GPL-3.0-or-later
// Passes that steer GCC's own inlining and unrolling, so that the main pass meets the loops of a
// build without checks. Register them before the main pass.
#pragma once

#include "gcc.h"

namespace sidecheck {

void register_inlining_passes(const char *plugin_name);
void register_unrolling_pass(const char *plugin_name);

} // namespace sidecheck
