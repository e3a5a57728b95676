// SPDX-License-Identifier: GPL-3.0-or-later
// The report's format, which docs/report.md describes. No GCC header.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sidecheck {

struct Position {
  std::string file;
  int line = 0;
  int column = 0;
  std::string function; // The one in whose text the position lies.
};

// One check.
struct Row {
  Position site;      // In the user's own code.
  Position origin;    // Where the check is written, which may be in a library.
  std::string symbol; // Of the compiled function that holds the check after inlining.
  std::string mode, kind, placement, reason;
  bool in_library = false; // No line of the user's leads to it, so SITE is the library's too.
  double frequency = 1;
  std::optional<double> calls, aec, dcc;
};

// Replaces the file at PATH in one step, making its directory if need be. Returns the cause of a
// failure.
std::optional<std::string> write_rows(const std::string &path, const std::vector<Row> &rows);

} // namespace sidecheck
