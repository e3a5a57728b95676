// SPDX-License-Identifier: GPL-3.0-or-later
// What a GCC command line asks for, in the driver's own words. The driver has by then read the
// response files and resolved every alias and abbreviation, so none of that is repeated here.
#pragma once

#include "driver/process.h"

namespace sidecheck {

struct Request {
  bool may_link = false;
  bool is_32_bit = false;       // another ABI than libhelper's
  bool is_freestanding = false; // may run without libc, or before it has set up threads
  bool loads_plugin = false;    // already names the Sidecheck plugin
  bool writes_report = false;   // passes report= to it
  bool wants_static_helper = false;
};

// OPTIONS are quoted as in COLLECT_GCC_OPTIONS, and end at a newline outside the quotes.
Request read_request(const std::string &options);

// Has the driver, which COMMAND names first, explain the command without running it.
Request ask_driver(Command command);

} // namespace sidecheck
