// SPDX-License-Identifier: GPL-3.0-or-later
// Reads what the linker made.
#pragma once

#include <filesystem>
#include <string_view>

namespace sidecheck {

// Whether FILE is a 64-bit program or shared library that expects the dynamic linker to find a
// symbol whose name starts with PREFIX. A weak reference expects nothing.
bool leaves_undefined(const std::filesystem::path &file, std::string_view prefix);

} // namespace sidecheck
