// SPDX-License-Identifier: MIT

#include "environment.h"

#include "cpus.h"
#include "text.h"

#include <algorithm>
#include <cstdlib>

#include <elf.h>

// The name under which glibc exports getauxval to code that must not take the program's.
extern "C" unsigned long __getauxval(unsigned long type) noexcept;

namespace sidecheck {
namespace {

// A value that comes from a file may end in a carriage return.
std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return {text.data(), text.find_last_not_of(blanks) + 1};
}

// Each of these returns what is wrong with the value, or null.

const char *set_helper(std::string_view value) {
  if (value == "auto")
    options.helper = HelperMode::automatic;
  else if (value == "off")
    options.helper = HelperMode::off;
  else if (value == "always" || value == "idle")
    options.helper = HelperMode::always;
  else
    return "expected auto, off or always";
  options.is_helper_idle = value == "idle";
  return nullptr;
}

const char *set_helpers(std::string_view value) {
  static_assert(max_helpers == 256);
  const uint64_t most = to_number(value).value_or(0);
  if (most < 1 || most > max_helpers)
    return "expected a number from 1 to 256";
  options.helpers = static_cast<int>(most);
  return nullptr;
}

const char *set_cpu(std::string_view value) {
  const std::optional<uint64_t> cpu = to_number(value);
  if (!cpu)
    return "expected the number of a CPU";
  const CpuSet online = CpuSet::online();
  if (*cpu >= CpuSet::capacity || (online.size() != 0 && !online.has(static_cast<int>(*cpu))))
    return "no CPU with that number is online";
  options.cpu = static_cast<int>(*cpu);
  return nullptr;
}

const char *set_stats(std::string_view value) {
  if (value != "0" && value != "1")
    return "expected 0 or 1";
  options.stats = value == "1";
  return nullptr;
}

const char *set_option(std::string_view pair) {
  const std::string_view key = trimmed(take_field(pair, '=')), value = trimmed(pair);
  if (value.find('=') != std::string_view::npos)
    return "pairs are separated by ':'";
  return key == "helper"    ? set_helper(value)
         : key == "helpers" ? set_helpers(value)
         : key == "cpu"     ? set_cpu(value)
         : key == "stats"   ? set_stats(value)
                            : "the keys are helper, helpers, cpu and stats";
}

} // namespace

void read_options() {
  constexpr size_t longest_quotation = 80;
  const char *variable = __getauxval(AT_SECURE) == 0 ? getenv("SIDECHECK_OPTIONS") : nullptr;
  for (std::string_view text = variable ? variable : ""; !text.empty();) {
    const std::string_view pair = trimmed(take_field(text, ':'));
    if (const char *fault = pair.empty() ? nullptr : set_option(pair)) {
      const size_t quoted = std::min({pair.size(), pair.find_first_of("\r\n"), longest_quotation});
      (Text() << "sidecheck: ignoring '" << std::string_view(pair.data(), quoted)
              << "' in SIDECHECK_OPTIONS: " << fault)
          .print();
    }
  }
}

void print_stats() {
  (Text() << "sidecheck: on_helper=" << stats.on_helper << " on_main=" << stats.on_main
          << " waits=" << stats.waits)
      .print();
}

} // namespace sidecheck
