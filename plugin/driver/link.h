// SPDX-License-Identifier: GPL-3.0-or-later
// Adds libhelper to a link that uses it, and leaves every other link as it is.
#pragma once

#include "driver/process.h"

namespace sidecheck {

// Stands in for GCC's collect2, whose command line COMMAND is. Returns an exit status.
int link_with_helper_as_needed(Command command);

} // namespace sidecheck
