// SPDX-License-Identifier: GPL-3.0-or-later
// Which compiler a command runs.
#pragma once

#include "driver/process.h"

#include <optional>

namespace sidecheck {

// A plugin loads only in the GCC whose headers it was built with.
struct GccRelease {
  std::string machine; // as -dumpmachine prints it
  std::string version; // as -dumpfullversion prints it
};

// The position of the compiler in COMMAND, past any wrappers such as ccache.
std::size_t compiler_position(const Command &command);

// BANNER is what the compiler prints for -v. Nothing, if it is not GCC.
std::optional<GccRelease> identify_gcc(const std::string &banner);

} // namespace sidecheck
