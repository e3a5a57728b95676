// SPDX-License-Identifier: GPL-3.0-or-later
// What the user asked for: on the command line, by attribute, and in an earlier -flto compilation.
#pragma once

#include "options/table.h"

#include "support/gcc.h"

namespace sidecheck {

// Reads the plugin's arguments and registers the attribute. A bad argument ends the compilation.
void initialize_options(const plugin_name_args &plugin);

// The options of this command alone. To decide anything about a function, use `options_for`.
const Options &command_line_options();

// The options in force for one function, given what has been inlined into it so far.
Options options_for(tree function_decl);

} // namespace sidecheck
