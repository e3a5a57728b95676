// SPDX-License-Identifier: GPL-3.0-or-later
// Where the plugins and libhelper are. Paths start from the running launcher, so that an
// installation can be moved and the build tree works uninstalled.
//
//   BINDIR/{sidecheck,sidecheck-report}
//   LIBDIR/libhelper.{so,a}
//   LIBDIR/sidecheck/MACHINE/VERSION/sidecheck.so
//   LIBDIR/sidecheck/MACHINE/libhelper.{so,a}       for a cross compiler
//   LIBDIR/sidecheck/link/{collect2,lto-wrapper}    symbolic links to the launcher
#pragma once

#include "driver/compiler.h"

#include <filesystem>
#include <vector>

namespace sidecheck {

// The files that serve one compiler.
struct Kit {
  GccRelease gcc;
  std::filesystem::path plugin;
  std::filesystem::path helper_directory;
};

std::filesystem::path launcher_directory();

// One for each compiler that a plugin was built for.
std::vector<Kit> installed_kits();
std::optional<Kit> kit_for(const std::optional<GccRelease> &gcc);

// Where the launcher goes by the names of GCC's own programs. It is for the driver's -B.
std::filesystem::path link_directory();

// The program called NAME that the driver would have run, had it not found the launcher first.
std::filesystem::path real_subprogram(const std::string &name);

// Whether the dynamic loader searches DIRECTORY without being told.
bool is_system_library_directory(const std::filesystem::path &directory);

} // namespace sidecheck
