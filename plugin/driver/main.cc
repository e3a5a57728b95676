// SPDX-License-Identifier: GPL-3.0-or-later
// The sidecheck command.
#include "driver/installation.h"
#include "driver/launch.h"
#include "driver/process.h"
#include "options/table.h"

#include <cstdio>

namespace sidecheck {
namespace {

constexpr int usage_error = 2;

void print_help() {
  std::puts("Usage: sidecheck [--OPTION[=VALUE]...] gcc|g++|gfortran ARGUMENTS...\n"
            "       sidecheck report DIR [--html FILE]\n"
            "\n"
            "Runs the compiler so that assertions and bounds checks cost the program less.\n"
            "\n"
            "Options:");
  for (const OptionSpec &spec : option_table)
    std::printf("  --%s\n      %s\n", spec.synopsis().c_str(), std::string(spec.help).c_str());
  std::puts("  --help, --version");
}

void print_version() {
  std::puts("sidecheck " SIDECHECK_VERSION);
  for (const Kit &kit : installed_kits())
    std::printf("plugin for GCC %s (%s): %s\n", kit.gcc.version.c_str(), kit.gcc.machine.c_str(),
                kit.plugin.c_str());
}

int refuse(const std::string &problem) {
  std::fprintf(stderr, "sidecheck: %s\n", problem.c_str());
  return usage_error;
}

int run(const std::vector<std::string> &arguments) {
  if (!arguments.empty() && arguments[0] == "report") {
    Command command = arguments;
    command[0] = launcher_directory() / "sidecheck-report";
    return execute(command);
  }
  std::vector<std::string> options;
  Options accepted;
  auto word = arguments.begin();
  for (; word != arguments.end() && (*word)[0] == '-'; ++word) {
    if (*word == "--help" || *word == "-h") {
      print_help();
      return 0;
    }
    if (*word == "--version") {
      print_version();
      return 0;
    }
    options.push_back(word->substr(word->rfind("--", 0) == 0 ? 2 : 0));
    if (OptionError problem = apply_option(accepted, options.back()))
      return refuse(*problem);
  }
  if (word == arguments.end())
    return refuse("no compiler given; try 'sidecheck gcc -O2 FILE' or 'sidecheck --help'");
  return launch(options, {word, arguments.end()});
}

} // namespace
} // namespace sidecheck

int main(int argc, char **argv) {
  return sidecheck::run({argv + 1, argv + argc});
}
