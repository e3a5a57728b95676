// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/launch.h"

#include "driver/compiler.h"
#include "driver/installation.h"
#include "driver/notice.h"
#include "driver/request.h"
#include "options/table.h"

#include <algorithm>
#include <cstdlib>

namespace sidecheck {
namespace {

std::string why_plain(const std::string &compiler, const std::optional<GccRelease> &gcc) {
  if (!gcc)
    return "'" + compiler + "' is not GCC, so Sidecheck is not used; build with GCC 12 or later";
  return "no plugin for GCC " + gcc->version + " (" + gcc->machine +
         "), so compiling plainly; to build one, run in Sidecheck's source: "
         "./configure --prefix=PREFIX TARGET_CC=GCC && make install";
}

// A query such as --version gets no notice. Nor does a test program of Autoconf, CMake or Meson,
// which would take the notice for the compiler rejecting a flag.
bool deserves_notice(const Command &compilation) {
  bool names_file = false;
  for (auto word = compilation.begin() + 1; word != compilation.end(); ++word) {
    names_file |= (*word)[0] != '-';
    for (const char *mark : {"conftest.", "CompilerId.", "cmTC_", "meson-private/", "sanitycheck"})
      if (word->find(mark) != std::string::npos)
        return false;
  }
  return names_file;
}

bool has_option(const std::vector<std::string> &options, const char *prefix) {
  return std::any_of(options.begin(), options.end(),
                     [&](const std::string &option) { return option.rfind(prefix, 0) == 0; });
}

// GCC refuses -fdump-* for a plugin's passes, so the plugin is asked instead.
void redirect_dump(std::string &argument) {
  for (const char *own : {"-fdump-tree-sidecheck", "-fdump-ipa-sidecheck"})
    if (argument.rfind(own, 0) == 0)
      argument.replace(0, std::string_view("-fdump-").size(), "-fplugin-arg-sidecheck-dump=");
}

// A link gets the plugin too: under -flto, that is where functions are optimised.
Command plugin_arguments(const Kit &kit, const Request &request,
                         const std::vector<std::string> &options) {
  Command arguments;
  if (!request.loads_plugin)
    arguments.push_back("-fplugin=" + kit.plugin.string());
  if (request.is_freestanding) // Only a default, so it precedes the user's options.
    arguments.emplace_back("-fplugin-arg-sidecheck-mode=exact");
  for (const std::string &option : options)
    arguments.push_back("-fplugin-arg-sidecheck-" + option);
  if (request.is_32_bit)
    arguments.emplace_back("-fplugin-arg-sidecheck-mode=exact");
  return arguments;
}

} // namespace

int launch(const std::vector<std::string> &options, const Command &wrappers, Command compilation) {
  const std::string banner = output_of({compilation[0], "-v"});
  const std::optional<GccRelease> gcc = identify_gcc(banner);
  if (const std::optional<Kit> kit = kit_for(gcc)) {
    const Request request = ask_driver(compilation);
    const bool writes_report = request.writes_report || has_option(options, "report=");
    if (has_option(options, "count") && !writes_report)
      return refuse(std::string(count_needs_report));
    std::for_each(compilation.begin() + 1, compilation.end(), redirect_dump);
    // GCC wants a plugin before its arguments, whichever of the two the user gave.
    const Command added = plugin_arguments(*kit, request, options);
    compilation.insert(request.loads_plugin ? compilation.end() : compilation.begin() + 1,
                       added.begin(), added.end());
    // If the driver does link, it finds our collect2 there before its own.
    if (request.may_link)
      compilation.insert(compilation.begin() + 1, "-B" + (link_directory() / "").string());
    // A cache hit would write no report.
    if (writes_report)
      setenv("CCACHE_RECACHE", "1", 0);
  } else if (!banner.empty() && deserves_notice(compilation)) {
    // A compiler that cannot be run has no banner, and gets an error instead.
    say_once(why_plain(compilation[0], gcc));
  }
  compilation.insert(compilation.begin(), wrappers.begin(), wrappers.end());
  return execute(compilation);
}

} // namespace sidecheck
