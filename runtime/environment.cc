// SPDX-License-Identifier: MIT

#include "environment.h"

#include <algorithm>
#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace sidecheck {
namespace {

bool set_cpu(std::string_view pair) {
  constexpr std::string_view key = "cpu=";
  if (pair.rfind(key, 0) != 0)
    return false;
  unsigned cpu = 0;
  const auto [end, error] = std::from_chars(pair.begin() + key.size(), pair.end(), cpu);
  if (error != std::errc() || end != pair.end() || cpu >= CPU_SETSIZE)
    return false;
  options.cpu = static_cast<int>(cpu);
  return true;
}

bool set_helper(std::string_view pair) {
  if (pair == "helper=auto")
    options.helper = HelperMode::automatic;
  else if (pair == "helper=off")
    options.helper = HelperMode::off;
  else if (pair == "helper=always" || pair == "helper=idle")
    options.helper = HelperMode::always;
  else
    return false;
  options.is_helper_idle = pair == "helper=idle";
  return true;
}

bool set_option(std::string_view pair) {
  if (pair != "stats=0" && pair != "stats=1")
    return set_helper(pair) || set_cpu(pair);
  options.stats = pair.back() == '1';
  return true;
}

} // namespace

void read_options() {
  constexpr size_t longest_quotation = 80;
  for (const char *text = secure_getenv("SIDECHECK_OPTIONS"); text && *text;) {
    const size_t length = strcspn(text, ":");
    if (length > 0 && !set_option({text, length}))
      dprintf(STDERR_FILENO,
              "sidecheck: ignoring '%.*s' in SIDECHECK_OPTIONS; expected helper=auto|off|always, "
              "stats=0|1 or cpu=0..%d, separated by ':'\n",
              static_cast<int>(std::min(strcspn(text, ":\r\n"), longest_quotation)), text,
              CPU_SETSIZE - 1);
    text += length + strspn(text + length, ":");
  }
}

void print_stats() {
  dprintf(STDERR_FILENO, "sidecheck: on_helper=%" PRIu64 " on_main=%" PRIu64 " waits=%" PRIu64 "\n",
          stats.on_helper.load(), stats.on_main.load(), stats.waits.load());
}

} // namespace sidecheck
