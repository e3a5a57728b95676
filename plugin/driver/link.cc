// SPDX-License-Identifier: GPL-3.0-or-later
// No linker can add a run path only where a library is needed, and no reading of a command line
// tells whether it is. So the linker is asked:
//
//   1. The link runs exactly as the driver wrote it. If it misses nothing of libhelper's, that is
//      the result: the plain link's bytes, messages and status. A partial link always ends here.
//   2. Otherwise it runs again with libhelper.so and its run path.
//   3. If the linker refuses a shared library, it runs with libhelper.a.
//
// Only the last attempt's messages are shown. Link-time optimisation happens in the first alone.
#include "driver/link.h"

#include "driver/installation.h"
#include "driver/lto-replay.h"
#include "driver/request.h"
#include "driver/symbols.h"

#include <algorithm>

namespace sidecheck {
namespace {

namespace fs = std::filesystem;

constexpr const char *helper_prefix = "sidecheck_";

bool has_option(const Command &link, std::initializer_list<std::string_view> names) {
  return std::any_of(link.begin(), link.end(), [&](std::string_view word) {
    word.remove_prefix(word.rfind("--", 0) == 0 ? 1 : 0);
    return std::find(names.begin(), names.end(), word.substr(0, word.find('='))) != names.end();
  });
}

fs::path output_file(const Command &link) {
  constexpr std::string_view joined = "--output=";
  fs::path output = "a.out";
  for (std::size_t i = 1; i < link.size(); i++)
    if (link[i - 1] == "-o" || link[i - 1] == "--output")
      output = link[i];
    else if (link[i].rfind(joined, 0) == 0)
      output = link[i].substr(joined.size());
  return output;
}

// A program that lacks a symbol fails to link, but a shared library just leaves it undefined.
bool misses_helper(const Command &link, const Outcome &outcome) {
  if (outcome.status != 0)
    return outcome.errors.find(helper_prefix) != std::string::npos;
  if (leaves_undefined(output_file(link), helper_prefix))
    return true;
  if (!has_option(link, {"-unresolved-symbols", "-warn-unresolved-symbols", "-noinhibit-exec"}) ||
      has_option(link, {"-shared"}))
    return false;
  // A linker that was told to overlook missing symbols may leave no trace of them in a program.
  Command strict = link;
  strict.insert(strict.end(), {"--unresolved-symbols=ignore-in-shared-libs",
                               "--warn-unresolved-symbols", "-o", "/dev/null"});
  return run_captured(strict).errors.find(helper_prefix) != std::string::npos;
}

// The library is named by its path, as -L would change where the user's own libraries are found.
// It comes last, since a sanitizer's library insists on being the first.
Command with_shared_helper(Command link, const fs::path &directory) {
  if (!is_system_library_directory(directory)) {
    // The linker reads LD_RUN_PATH only if there is no -rpath.
    const std::string own = has_option(link, {"-rpath", "-R"}) ? "" : environment("LD_RUN_PATH");
    link.insert(link.end(), {"-rpath", (own.empty() ? "" : own + ':') + directory.string()});
  }
  link.insert(link.end(),
              {"--push-state", "--no-as-needed", directory / "libhelper.so", "--pop-state"});
  return link;
}

// The archive precedes the user's objects, so that it finds libc wherever the command names that.
// It follows crtbegin.o, which marks where a static program's unwind tables start.
Command with_static_helper(Command link, const fs::path &directory) {
  const auto crtbegin = std::find_if(link.begin(), link.end(), [](const fs::path &word) {
    return word.filename().string().rfind("crtbegin", 0) == 0;
  });
  link.insert((crtbegin == link.end() ? link.begin() : crtbegin) + 1,
              {"--whole-archive", directory / "libhelper.a", "--no-whole-archive"});
  return link;
}

} // namespace

int link_with_helper_as_needed(Command command) {
  command[0] = real_subprogram("collect2");
  const LtoReplay replay;
  const Outcome plain = run_captured(command);
  if (!misses_helper(command, plain))
    return pass_on(plain);

  const std::optional<Kit> kit =
      kit_for(identify_gcc(output_of({environment("COLLECT_GCC"), "-v"})));
  if (!kit)
    return pass_on(plain);
  // Without a dynamic linker a shared library would link, and then never be loaded.
  if (!read_request(environment("COLLECT_GCC_OPTIONS")).wants_static_helper &&
      !has_option(command, {"-no-dynamic-linker"})) {
    const Outcome shared = run_captured(with_shared_helper(command, kit->helper_directory));
    if (shared.status == 0)
      return pass_on(shared);
  }
  return pass_on(run_captured(with_static_helper(command, kit->helper_directory)));
}

} // namespace sidecheck
