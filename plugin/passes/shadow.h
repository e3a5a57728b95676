// SPDX-License-Identifier: GPL-3.0-or-later
// The pass that places AddressSanitizer's tests.
#pragma once

namespace sidecheck {

void register_shadow_pass(const char *plugin_name);

} // namespace sidecheck
