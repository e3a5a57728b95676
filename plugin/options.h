// SPDX-License-Identifier: GPL-3.0-or-later
// What the user asked for.
#pragma once

#include "gcc.h"

namespace sidecheck {

// From the strictest to the most permissive.
enum class Mode { off, exact, fenced, relaxed };

enum class Step { prove, hoist, ahead, behind, assign, minimize, speculate, paths };

struct Options {
  Mode mode = Mode::fenced;
  bool explain = false;
  std::string report_directory;
  std::set<std::string> handlers;
  std::set<Step> disabled;
  // Only this many checks of a compilation may move, to bisect a miscompile.
  std::optional<unsigned long> limit;

  bool enabled(Step step) const { return disabled.count(step) == 0; }
};

// Reads the plugin's arguments and registers the attribute. False after reporting an error.
bool initialize_options(const plugin_name_args &plugin);

// The options in force for one function.
Options options_for(tree function_decl);

} // namespace sidecheck
