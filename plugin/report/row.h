// SPDX-License-Identifier: GPL-3.0-or-later
// The report's format, which docs/report.md describes. No GCC header.
#pragma once

#include <cstdint>
#include <map>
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

// What the ranking and the advice need to know of a check.
struct Details {
  double cycles = 1;         // For one execution in place, with the operands that only checks need.
  double message_cycles = 0; // For a message that is built whether or not the check fails.
  std::string message_site;  // Where it is built, as `FILE:LINE`.
  std::string handler;
  bool handler_returns = false;
  bool in_library_loop = false; // Its loop too was inlined from a library, at the user's line.
};

// Each list in these holds the numbers of counters whose sum is what its name says.
struct TestCounters {
  std::string condition;
  std::vector<unsigned> failed;
};

struct GuardCounters {
  std::string loop;
  std::vector<unsigned> entered;
  std::vector<TestCounters> tests;
  std::vector<unsigned> reached, ran; // For all the checks that it stands for.
};

struct CheckCounters {
  std::string file;  // That of its function's counts,
  unsigned size = 0; // and how many counters it holds.
  std::vector<unsigned> reached, ran;
  std::optional<GuardCounters> guard; // Only with the first of the guard's checks.
};

// Tells one version of a source from another.
struct SourceVersion {
  std::string md5; // Empty if the source cannot be read.
  std::int64_t mtime = 0;
};

// One check.
struct Row {
  Position site;      // In the user's own code.
  Position origin;    // Where the check is written, which may be in a library.
  std::string symbol; // Of the compiled function that holds the check after inlining.
  std::string mode, kind, placement, reason;
  bool in_library = false; // No line of the user's leads to it, so SITE is the library's too.
  bool is_lto = false;
  SourceVersion source;
  double frequency = 1;
  std::optional<double> calls, aec, dcc;
  Details details;
  std::optional<CheckCounters> counters;
};

// These replace the file at PATH in one step, making its directory if need be, and return the cause
// of a failure.
std::optional<std::string> write_rows(const std::string &path, const std::vector<Row> &rows);
// IS_FOUND says for each name given to `handler=` whether the compilation calls such a function.
std::optional<std::string> write_handlers(const std::string &path,
                                          const std::map<std::string, bool> &is_found);

// BYTES as two digits each.
std::string in_hexadecimal(const std::string &bytes);

} // namespace sidecheck
