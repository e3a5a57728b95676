// SPDX-License-Identifier: GPL-3.0-or-later
// The passes that place AddressSanitizer's tests.
#pragma once

namespace sidecheck {

// Register them in this order. Each goes right after GCC's `asan` pass, so the second runs first.
void register_shadow_pass(const char *plugin_name);
void register_scope_pass(const char *plugin_name);

} // namespace sidecheck
