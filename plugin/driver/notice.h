// SPDX-License-Identifier: GPL-3.0-or-later
// The launcher's own messages.
#pragma once

#include <string>

namespace sidecheck {

// Prints PROBLEM, a mistake in the options, and returns the exit status for it.
int refuse(const std::string &problem);

// For what should appear once in a build, rather than once for each of its files.
// Prints MESSAGE on stderr, unless this user's launchers have had it to say in the last minutes.
void say_once(const std::string &message);

} // namespace sidecheck
