// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/launch.h"

#include "driver/command-line.h"
#include "driver/compiler.h"
#include "driver/installation.h"
#include "driver/notice.h"

#include <algorithm>
#include <cstdlib>

namespace sidecheck {
namespace {

std::optional<Kit> kit_for(const GccRelease &gcc) {
  for (const Kit &kit : installed_kits())
    if (kit.gcc.machine == gcc.machine && kit.gcc.version == gcc.version)
      return kit;
  return std::nullopt;
}

std::string why_plain(const std::string &compiler, const std::optional<GccRelease> &gcc) {
  if (!gcc)
    return "'" + compiler + "' is not GCC, so Sidecheck is not used; build with GCC 12 or later";
  return "no plugin for GCC " + gcc->version + " (" + gcc->machine +
         "), so compiling plainly; to build one, run in Sidecheck's source: "
         "./configure --prefix=PREFIX TARGET_CC=GCC && make install";
}

// The library is named by its path, as -L would change where the user's own libraries are found.
// -Xlinker hides it from -x, and keeps commas in it whole.
Command helper_arguments(const std::filesystem::path &directory, const Request &request) {
  if (request.is_static) {
    Command arguments = {"-Xlinker", directory / "libhelper.a"};
    // Under -nodefaultlibs no libc would follow, and the linker does not look back.
    if (!request.c_libraries.empty()) {
      arguments.emplace_back("-Wl,--start-group");
      for (const std::string &library : request.c_libraries)
        arguments.push_back("-Wl," + library);
      arguments.emplace_back("-Wl,--end-group");
    }
    return arguments;
  }
  Command arguments = {"-Wl,--push-state,--as-needed,-Bdynamic", "-Xlinker",
                       directory / "libhelper.so", "-Wl,--pop-state"};
  if (is_system_library_directory(directory))
    return arguments;
  std::string run_path = directory;
  // The linker reads LD_RUN_PATH only if there is no -rpath.
  if (const char *own = std::getenv("LD_RUN_PATH");
      own != nullptr && *own != 0 && !request.sets_run_path)
    run_path = own + (':' + run_path);
  arguments.insert(arguments.end(), {"-Xlinker", "-rpath", "-Xlinker", run_path});
  return arguments;
}

// GCC refuses -fdump-* for a plugin's passes, so the plugin is asked instead.
void redirect_dump(std::string &argument) {
  for (const char *own : {"-fdump-tree-sidecheck", "-fdump-ipa-sidecheck"})
    if (argument.rfind(own, 0) == 0)
      argument.replace(0, std::string_view("-fdump-").size(), "-fplugin-arg-sidecheck-dump=");
}

} // namespace

int launch(const std::vector<std::string> &options, Command command) {
  const auto compiler = command.begin() + static_cast<long>(compiler_position(command));
  const Request request = read_request({compiler + 1, command.end()});
  if (!request.has_inputs && !request.links)
    return execute(command);

  const std::string banner = output_of({*compiler, "-v"});
  const std::optional<GccRelease> gcc = identify_gcc(banner);
  const std::optional<Kit> kit = gcc ? kit_for(*gcc) : std::nullopt;
  if (!kit) {
    // Autoconf would take the notice for the compiler rejecting a flag. A compiler that
    // cannot be run has no banner, and gets an error instead.
    if (!request.is_probe && !banner.empty())
      say_once(why_plain(*compiler, gcc));
    return execute(command);
  }

  // A link gets the plugin too: under -flto, that is where functions are optimised.
  Command plugin_arguments;
  if (!request.loads_plugin)
    plugin_arguments.push_back("-fplugin=" + kit->plugin.string());
  if (request.is_freestanding) // Only a default, so it precedes the user's options.
    plugin_arguments.emplace_back("-fplugin-arg-sidecheck-mode=exact");
  bool writes_report = request.writes_report;
  for (const std::string &option : options) {
    plugin_arguments.push_back("-fplugin-arg-sidecheck-" + option);
    writes_report |= option.rfind("report=", 0) == 0;
  }
  if (request.is_32_bit)
    plugin_arguments.emplace_back("-fplugin-arg-sidecheck-mode=exact");
  std::for_each(compiler + 1, command.end(), redirect_dump);
  // GCC wants a plugin before its arguments, whichever of the two the user gave.
  command.insert(request.loads_plugin ? command.end() : compiler + 1, plugin_arguments.begin(),
                 plugin_arguments.end());

  if (request.links && !request.is_32_bit)
    for (std::string &argument : helper_arguments(kit->helper_directory, request))
      command.push_back(std::move(argument));

  // A cache hit would write no report.
  if (writes_report)
    setenv("CCACHE_RECACHE", "1", 0);
  return execute(command);
}

} // namespace sidecheck
