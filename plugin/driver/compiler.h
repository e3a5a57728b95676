// SPDX-License-Identifier: GPL-3.0-or-later
// Which compiler a command runs.
#pragma once

#include <optional>
#include <string>

namespace sidecheck {

// A plugin loads only in the GCC whose headers it was built with.
struct GccRelease {
  std::string machine; // as -dumpmachine prints it
  std::string version; // as -dumpfullversion prints it
};

// BANNER is what the compiler prints for -v. Nothing, if it is not GCC.
std::optional<GccRelease> identify_gcc(const std::string &banner);

} // namespace sidecheck
