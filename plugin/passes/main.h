// SPDX-License-Identifier: GPL-3.0-or-later
// The main pass, which places every check of a function.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

void register_main_pass(const char *plugin_name);

} // namespace sidecheck
