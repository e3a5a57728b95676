// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/lto-replay.h"

#include "driver/installation.h"

#include <cstdio>
#include <cstdlib>
#include <sstream>

#include <sys/mman.h>
#include <unistd.h>

namespace sidecheck {
namespace {

namespace fs = std::filesystem;

// It holds two descriptors: that of the list of objects, and that of the real stderr.
constexpr const char *descriptors_variable = "SIDECHECK_LTO_REPLAY";

std::vector<std::string> objects_in(int list) {
  std::istringstream lines(contents_of(list));
  std::vector<std::string> objects;
  for (std::string line; std::getline(lines, line);)
    objects.push_back(line);
  return objects;
}

// The linker deletes the object itself when it has finished.
std::string copy_of(const std::string &object) {
  return object + ".kept";
}

bool copy(const std::string &from, const std::string &to) {
  std::error_code failure;
  fs::remove(to, failure);
  if (!fs::copy_file(from, to, failure))
    std::fprintf(stderr, "sidecheck: cannot write '%s': %s\n", to.c_str(),
                 failure.message().c_str());
  return !failure;
}

} // namespace

LtoReplay::LtoReplay() : object_list_(memfd_create("objects", 0)) {
  // Where two installations wrap one link, the outer has the real stderr and does the replaying.
  const std::string descriptors =
      std::to_string(object_list_) + ' ' + std::to_string(dup(STDERR_FILENO));
  setenv(descriptors_variable, descriptors.c_str(), 0);
}

LtoReplay::~LtoReplay() {
  for (const std::string &object : objects_in(object_list_))
    unlink(copy_of(object).c_str());
}

int optimize_or_replay(Command command) {
  command[0] = real_subprogram("lto-wrapper");
  int list = -1, errors = -1;
  if (!(std::istringstream(environment(descriptors_variable)) >> list >> errors))
    return execute(command);
  unsetenv(descriptors_variable);

  const bool is_first = contents_of(list).empty();
  if (is_first) {
    const Outcome outcome = run_captured(command, errors);
    if (outcome.status != 0 || dprintf(list, "%s", outcome.output.c_str()) < 0)
      return pass_on(outcome);
  }
  for (const std::string &object : objects_in(list)) {
    if (!(is_first ? copy(object, copy_of(object)) : copy(copy_of(object), object)))
      return EXIT_FAILURE;
    std::puts(object.c_str());
  }
  return EXIT_SUCCESS;
}

} // namespace sidecheck
