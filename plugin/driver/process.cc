// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/process.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sidecheck {
namespace {

// Returns only on failure, with errno set.
void replace_process(Command &command) {
  std::vector<char *> argv;
  for (std::string &word : command)
    argv.push_back(word.data());
  argv.push_back(nullptr);
  execvp(argv[0], argv.data());
}

} // namespace

std::string output_of(Command command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return {};
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    // The real command may be about to read its source from there.
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    setenv("LC_ALL", "C", 1);
    replace_process(command);
    _exit(EXIT_FAILURE);
  }
  close(ends[1]);
  std::string output;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(ends[0], buffer.data(), buffer.size())) > 0;)
    output.append(buffer.data(), size);
  close(ends[0]);
  if (child > 0)
    waitpid(child, nullptr, 0);
  return output;
}

int execute(Command command) {
  replace_process(command);
  const int error = errno;
  std::fprintf(stderr, "sidecheck: cannot run '%s': %s\n", command[0].c_str(),
               std::strerror(error));
  return error == ENOENT ? 127 : 126;
}

} // namespace sidecheck
