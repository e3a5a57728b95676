// SPDX-License-Identifier: GPL-3.0-or-later
// The sidecheck command. During a link, GCC also runs it under the names of two of its own
// programs.
#include "driver/installation.h"
#include "driver/launch.h"
#include "driver/link.h"
#include "driver/lto-replay.h"
#include "driver/notice.h"
#include "driver/process.h"
#include "options/table.h"

#include <cstdio>

namespace sidecheck {
namespace {

void print_help() {
  std::puts("Usage: sidecheck [--OPTION[=VALUE]...] gcc|g++|gfortran ARGUMENTS...\n"
            "       sidecheck report DIR [--html FILE]\n"
            "\n"
            "Runs the compiler so that assertions, bounds checks and sanitizers cost less.\n"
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

bool is_wrapper(const std::filesystem::path &program) {
  const std::set<std::string> wrappers = {"ccache", "distcc", "icecc", "sccache"};
  return wrappers.count(program.filename()) != 0;
}

// Reads `[OPTION...] [WRAPPER...] COMPILER`. A build system may put the launcher in front of a
// compiler that already starts with it, and then the two act as one, with the options of both.
int compile(const Command &arguments) {
  std::vector<std::string> options;
  Options accepted;
  Command wrappers;
  bool takes_options = true;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    const bool is_last = word + 1 == arguments.end();
    if (takes_options && *word == "--") {
      takes_options = false;
    } else if (takes_options && (*word == "--help" || *word == "-h")) {
      print_help();
      return 0;
    } else if (takes_options && *word == "--version") {
      print_version();
      return 0;
    } else if (takes_options && (*word)[0] == '-') {
      options.push_back(word->substr(word->rfind("--", 0) == 0 ? 2 : 0));
      if (OptionError problem = apply_option(accepted, options.back()))
        return refuse(*problem);
    } else if (std::filesystem::path(*word).filename() == "sidecheck") {
      takes_options = true;
    } else if (is_wrapper(*word) && !is_last && word[1][0] != '-') {
      wrappers.push_back(*word);
      takes_options = false;
    } else {
      return launch(options, wrappers, {word, arguments.end()});
    }
  }
  return refuse("no compiler given; try 'sidecheck gcc -O2 FILE' or 'sidecheck --help'");
}

int run(Command command) {
  const std::filesystem::path name = std::filesystem::path(command.at(0)).filename();
  if (name == "collect2")
    return link_with_helper_as_needed(command);
  if (name == "lto-wrapper")
    return optimize_or_replay(command);
  command.erase(command.begin());
  if (command.empty() || command[0] != "report")
    return compile(command);
  command[0] = launcher_directory() / "sidecheck-report";
  return execute(command);
}

} // namespace
} // namespace sidecheck

int main(int argc, char **argv) {
  return sidecheck::run({argv, argv + argc});
}
