// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/installation.h"

#include "driver/process.h"

#include <algorithm>
#include <sstream>

namespace sidecheck {
namespace {

namespace fs = std::filesystem;

bool file_exists(const fs::path &path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

// Sorted; empty if DIRECTORY cannot be read.
std::vector<fs::path> entries_of(const fs::path &directory) {
  std::error_code ignored;
  std::vector<fs::path> entries(fs::directory_iterator(directory, ignored), {});
  std::sort(entries.begin(), entries.end());
  return entries;
}

// A cross compiler's own libhelper, if there is one, and otherwise the host's.
fs::path helper_directory(const fs::path &cross, const fs::path &host) {
  return file_exists(cross / "libhelper.a") ? cross : host;
}

fs::path library_directory(const fs::path &launcher_directory) {
  std::error_code ignored;
  if (fs::equivalent(launcher_directory, SIDECHECK_BINDIR, ignored))
    return SIDECHECK_LIBDIR;
  const fs::path configured_bindir = fs::path(SIDECHECK_BINDIR).lexically_normal();
  const fs::path configured_libdir = fs::path(SIDECHECK_LIBDIR).lexically_normal();
  return (launcher_directory / configured_libdir.lexically_relative(configured_bindir))
      .lexically_normal();
}

bool is_build_tree(const fs::path &launcher_directory) {
  return file_exists(launcher_directory / "sidecheck.so");
}

} // namespace

fs::path launcher_directory() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored).parent_path();
}

std::vector<Kit> installed_kits() {
  const fs::path here = launcher_directory();
  if (is_build_tree(here))
    return {{{SIDECHECK_GCC_MACHINE, SIDECHECK_GCC_VERSION},
             here / "sidecheck.so",
             helper_directory(here / "cross", here / ".libs")}};

  const fs::path libdir = library_directory(here);
  std::vector<Kit> kits;
  for (const fs::path &machine : entries_of(libdir / "sidecheck"))
    for (const fs::path &version : entries_of(machine))
      if (file_exists(version / "sidecheck.so"))
        kits.push_back({{machine.filename(), version.filename()},
                        version / "sidecheck.so",
                        helper_directory(machine, libdir)});
  return kits;
}

std::optional<Kit> kit_for(const std::optional<GccRelease> &gcc) {
  for (const Kit &kit : installed_kits())
    if (gcc && kit.gcc.machine == gcc->machine && kit.gcc.version == gcc->version)
      return kit;
  return std::nullopt;
}

fs::path link_directory() {
  const fs::path here = launcher_directory();
  return (is_build_tree(here) ? here : library_directory(here) / "sidecheck") / "link";
}

fs::path real_subprogram(const std::string &name) {
  // Only what follows this launcher counts, so that two installations cannot call each other.
  fs::path found;
  std::istringstream directories(environment("COMPILER_PATH"));
  for (std::string directory; std::getline(directories, directory, ':');) {
    const fs::path candidate = fs::path(directory) / name;
    std::error_code ignored;
    if (fs::equivalent(candidate, "/proc/self/exe", ignored))
      found.clear();
    else if (found.empty() && file_exists(candidate))
      found = candidate;
  }
  return found.empty() ? fs::path(name) : found;
}

bool is_system_library_directory(const fs::path &directory) {
  std::istringstream system_directories(SIDECHECK_SYSTEM_LIBDIRS);
  for (std::string system_directory; system_directories >> system_directory;)
    if (directory == system_directory)
      return true;
  return false;
}

} // namespace sidecheck
