// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/compiler.h"

namespace sidecheck {
namespace {

// The word that follows LABEL at the start of a line of TEXT.
std::string word_after(const std::string &text, const std::string &label) {
  const std::size_t line = text.find('\n' + label);
  if (line == std::string::npos)
    return {};
  const std::size_t start = line + 1 + label.size();
  return text.substr(start, text.find_first_of(" \n", start) - start);
}

} // namespace

std::optional<GccRelease> identify_gcc(const std::string &banner) {
  GccRelease release{word_after(banner, "Target: "), word_after(banner, "gcc version ")};
  if (release.machine.empty() || release.version.empty())
    return std::nullopt;
  return release;
}

} // namespace sidecheck
