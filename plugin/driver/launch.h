// SPDX-License-Identifier: GPL-3.0-or-later
// Runs a compiler with the plugin and libhelper added.
#pragma once

#include "driver/process.h"

namespace sidecheck {

// OPTIONS are the plugin's, each NAME or NAME=VALUE. WRAPPERS, such as ccache, precede the
// compiler, with which COMPILATION starts. Returns an exit status, and only on failure.
int launch(const std::vector<std::string> &options, const Command &wrappers, Command compilation);

} // namespace sidecheck
