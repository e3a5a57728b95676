// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sidecheck {
namespace {

constexpr int cannot_run = 126, not_found = 127, killed = 128;

// Returns only on failure, with errno set.
void replace_process(Command &command) {
  std::vector<char *> argv;
  for (std::string &word : command)
    argv.push_back(word.data());
  argv.push_back(nullptr);
  execvp(argv[0], argv.data());
}

// Runs BODY in a child process, which exits with the status that BODY returns.
template <typename Body> Outcome capture(Body body) {
  const int output = memfd_create("stdout", MFD_CLOEXEC);
  const int errors = memfd_create("stderr", MFD_CLOEXEC);
  // A parent that ignores SIGCHLD would otherwise cost us the child's status.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t child = output < 0 || errors < 0 ? -1 : fork();
  if (child == 0) {
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    _exit(body());
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    std::perror("sidecheck: cannot start a process");
    std::exit(cannot_run);
  }
  Outcome outcome{WIFSIGNALED(status) ? killed + WTERMSIG(status) : WEXITSTATUS(status),
                  contents_of(output), contents_of(errors)};
  close(output);
  close(errors);
  return outcome;
}

} // namespace

Outcome run_captured(const Command &command, int errors) {
  return capture([&] {
    if (errors >= 0)
      dup2(errors, STDERR_FILENO);
    return execute(command);
  });
}

int pass_on(const Outcome &outcome) {
  std::fwrite(outcome.errors.data(), 1, outcome.errors.size(), stderr);
  std::fwrite(outcome.output.data(), 1, outcome.output.size(), stdout);
  return outcome.status;
}

std::string output_of(Command command) {
  const Outcome outcome = capture([&] {
    // The real command may be about to read its source from there.
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    setenv("LC_ALL", "C", 1);
    // Where ccache poses as the compiler, a question is no compilation for it to count.
    setenv("CCACHE_DISABLE", "1", 1);
    replace_process(command);
    return not_found;
  });
  return outcome.output + outcome.errors;
}

int execute(Command command) {
  replace_process(command);
  const int error = errno;
  std::fprintf(stderr, "sidecheck: cannot run '%s': %s\n", command[0].c_str(),
               std::strerror(error));
  return error == ENOENT ? not_found : cannot_run;
}

std::string contents_of(int descriptor) {
  std::string contents;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = pread(descriptor, buffer.data(), buffer.size(),
                                       static_cast<off_t>(contents.size()))) > 0;)
    contents.append(buffer.data(), size);
  return contents;
}

std::string environment(const char *name) {
  const char *value = std::getenv(name);
  return value == nullptr ? "" : value;
}

} // namespace sidecheck
