// SPDX-License-Identifier: GPL-3.0-or-later
// GCC's utilities write pages to a pass's dump. They are shown only with `-details`.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

class QuietDump {
public:
  QuietDump() : saved_(dump_file) {
    if (!(dump_flags & TDF_DETAILS))
      set_dump_file(nullptr);
  }
  ~QuietDump() { set_dump_file(saved_); }
  QuietDump(const QuietDump &) = delete;
  QuietDump &operator=(const QuietDump &) = delete;

private:
  FILE *saved_;
};

} // namespace sidecheck
