// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/notice.h"

#include "driver/process.h"

#include <cstdio>
#include <ctime>
#include <filesystem>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sidecheck {
namespace {

namespace fs = std::filesystem;

// A pause this long between two compilations is taken to start a new build.
constexpr std::time_t seconds_between_builds = 300;

// Empty if the user has none.
fs::path cache_directory() {
  if (const std::string cache = environment("XDG_CACHE_HOME"); !cache.empty())
    return fs::path(cache) / "sidecheck";
  if (const std::string home = environment("HOME"); !home.empty())
    return fs::path(home) / ".cache" / "sidecheck";
  return {};
}

// Whether STAMP was touched during this build. Touches it, under a lock for parallel builds.
bool touch_was_recent(const fs::path &stamp) {
  const int file = open(stamp.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0)
    return false;
  flock(file, LOCK_EX);
  struct stat before {};
  const bool recent = fstat(file, &before) == 0 && before.st_size > 0 &&
                      std::time(nullptr) - before.st_mtime < seconds_between_builds;
  const bool touched = write(file, "\n", 1) == 1;
  close(file);
  return recent && touched;
}

} // namespace

int refuse(const std::string &problem) {
  constexpr int usage_error = 2;
  std::fprintf(stderr, "sidecheck: %s\n", problem.c_str());
  return usage_error;
}

void say_once(const std::string &message) {
  if (const fs::path directory = cache_directory(); !directory.empty()) {
    std::error_code ignored;
    fs::create_directories(directory, ignored);
    if (touch_was_recent(directory / ("said-" + std::to_string(std::hash<std::string>{}(message)))))
      return;
  }
  std::fprintf(stderr, "sidecheck: %s\n", message.c_str());
}

} // namespace sidecheck
