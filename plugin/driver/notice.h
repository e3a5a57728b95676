// SPDX-License-Identifier: GPL-3.0-or-later
// A message that should appear once in a build, rather than once for each of its files.
#pragma once

#include <string>

namespace sidecheck {

// Prints MESSAGE on stderr, unless this user's launchers have had it to say in the last minutes.
void say_once(const std::string &message);

} // namespace sidecheck
