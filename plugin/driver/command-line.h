// SPDX-License-Identifier: GPL-3.0-or-later
// What a GCC command line asks for. It is only read: the compiler gets its arguments unchanged.
#pragma once

#include <string>
#include <vector>

namespace sidecheck {

struct Request {
  bool has_inputs = false;      // unlike `gcc -v` or `gcc --version`
  bool links = false;           // makes a program or a shared library
  bool is_static = false;       // can take no shared library
  bool is_32_bit = false;       // another ABI than libhelper's
  bool is_freestanding = false; // may run without libc, or before it has set up threads
  bool sets_run_path = false;
  bool loads_plugin = false;  // already names the Sidecheck plugin
  bool writes_report = false; // passes report= to it
  bool is_probe = false;      // a build system's test of the compiler, whose output nobody sees
  std::vector<std::string> c_libraries; // -lc and what it needs, where the command names them
};

// ARGUMENTS follow the compiler's name. Response files among them are read.
Request read_request(const std::vector<std::string> &arguments);

} // namespace sidecheck
