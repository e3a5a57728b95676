// SPDX-License-Identifier: GPL-3.0-or-later
// The pass that lets a predicate call an inline function or template that holds checks of its own.
#pragma once

namespace sidecheck {

void register_private_copies_pass(const char *plugin_name);

} // namespace sidecheck
