// SPDX-License-Identifier: GPL-3.0-or-later
#include "options.h"

namespace sidecheck {
namespace {
Options command_line;
} // namespace

bool initialize_options(const plugin_name_args &plugin) {
  for (int i = 0; i < plugin.argc; i++)
    if (std::string_view(plugin.argv[i].key) == "explain")
      command_line.explain = true;
  return true;
}

Options options_for(tree) {
  return command_line;
}

} // namespace sidecheck
