// SPDX-License-Identifier: GPL-3.0-or-later
// What C++17 lacks for strings.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

inline std::string lower_case(std::string text) {
  for (char &letter : text)
    letter = TOLOWER(letter);
  return text;
}

} // namespace sidecheck
