// SPDX-License-Identifier: GPL-3.0-or-later
// The pass that frees variables of AddressSanitizer's marks.
#pragma once

namespace sidecheck {

// Register it after the main pass, so that it runs before that.
void register_scope_pass(const char *plugin_name);

} // namespace sidecheck
