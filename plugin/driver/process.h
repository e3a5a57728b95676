// SPDX-License-Identifier: GPL-3.0-or-later
// Running other programs.
#pragma once

#include <string>
#include <vector>

namespace sidecheck {

// A program, to be found on the PATH, and its arguments.
using Command = std::vector<std::string>;

// How a program ended, and what it wrote.
struct Outcome {
  int status = 0; // as a shell gives it
  std::string output, errors;
};

// Runs COMMAND and holds back its stdout, and its stderr too unless that is to go to the
// descriptor ERRORS.
Outcome run_captured(const Command &command, int errors = -1);

// Prints what was held back, and returns the status.
int pass_on(const Outcome &outcome);

// What COMMAND writes to stdout and stderr, in the C locale. Empty if it cannot be run.
std::string output_of(Command command);

// Replaces this process with COMMAND. If that fails, says why and returns a shell's exit status.
int execute(Command command);

// Everything in the open file DESCRIPTOR, from its start.
std::string contents_of(int descriptor);

// The value of an environment variable, or nothing.
std::string environment(const char *name);

} // namespace sidecheck
