// SPDX-License-Identifier: GPL-3.0-or-later
// Running other programs.
#pragma once

#include <string>
#include <vector>

namespace sidecheck {

// A program, to be found on the PATH, and its arguments.
using Command = std::vector<std::string>;

// What COMMAND writes to stdout and stderr, in the C locale. Empty if it cannot be run.
std::string output_of(Command command);

// Replaces this process with COMMAND. If that fails, says why and returns a shell's exit status.
int execute(Command command);

} // namespace sidecheck
