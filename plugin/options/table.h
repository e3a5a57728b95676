// SPDX-License-Identifier: GPL-3.0-or-later
// The options and how they are spelled. No GCC header: the launcher reads this table too.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sidecheck {

// From the strictest to the most permissive. Only the attribute can say `off`.
enum class Mode { off, exact, fenced, relaxed };
inline constexpr std::string_view mode_names[] = {"off", "exact", "fenced", "relaxed"};
inline std::string_view name_of(Mode mode) {
  return mode_names[static_cast<int>(mode)];
}

enum class Step { prove, hoist, ahead, behind, assign, minimize, speculate, paths, tune };
inline constexpr std::string_view step_names[] = {
    "prove", "hoist", "ahead", "behind", "assign", "minimize", "speculate", "paths", "tune"};

struct Options {
  Mode mode = Mode::fenced;
  bool explain = false;
  // Placements, files and functions. Empty unless every `explain` named some.
  std::set<std::string> explain_only;
  std::string report_directory;
  bool count = false;
  std::set<std::string> handlers;
  std::set<Step> disabled;
  // Only this many checks of a compilation may move, to bisect a miscompile.
  std::optional<unsigned long> limit;
  std::vector<std::string> dumps; // What would follow `-fdump-`.

  bool enabled(Step step) const { return disabled.count(step) == 0; }

  // Asks for the notes that NAMES select as well. No names select every note.
  void explain_also(const std::set<std::string> &names) {
    if (names.empty())
      explain_only.clear();
    else if (!explain || !explain_only.empty())
      explain_only.insert(names.begin(), names.end());
    explain = true;
  }
};

// One line for the user, or nothing if all is well.
using OptionError = std::optional<std::string>;

inline constexpr std::string_view count_needs_report =
    "option 'count' needs 'report=DIR', the directory to which the program adds its counts";

// The enumerator that NAMES spells as NAME.
template <typename Enum, size_t N>
std::optional<Enum> find_name(const std::string_view (&names)[N], std::string_view name) {
  auto found = std::find(names, names + N, name);
  return found == names + N ? std::nullopt : std::optional(static_cast<Enum>(found - names));
}

namespace option_values {

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// The items come without the blanks around them. A comma between parentheses separates none.
inline std::vector<std::string_view> split_at_commas(std::string_view list) {
  std::vector<std::string_view> items;
  size_t start = 0;
  int depth = 0;
  for (size_t end = 0; end <= list.size(); end++)
    if (end == list.size() || (list[end] == ',' && depth == 0)) {
      items.push_back(trimmed(list.substr(start, end - start)));
      start = end + 1;
    } else if (list[end] == '(' || list[end] == ')') {
      depth += list[end] == '(' ? 1 : -1;
    }
  return items;
}

template <typename Iterator>
std::string unknown(const std::string &what, std::string_view name, Iterator first, Iterator last) {
  std::string line = "unknown " + what + " '" + std::string(name) + "'; valid " + what + "s are ";
  for (Iterator valid = first; valid != last; ++valid)
    line.append(valid == first ? "" : ", ").append(*valid);
  return line;
}

inline OptionError set_mode(Options &options, std::string_view value) {
  std::optional<Mode> mode = find_name<Mode>(mode_names, value);
  if (!mode || mode == Mode::off)
    return unknown("mode", value, std::begin(mode_names) + 1, std::end(mode_names));
  options.mode = *mode;
  return std::nullopt;
}

inline OptionError set_explain(Options &options, std::string_view value) {
  std::vector<std::string_view> names;
  if (!value.empty())
    names = split_at_commas(value);
  if (std::count(names.begin(), names.end(), "") != 0)
    return "empty name in 'explain=" + std::string(value) + "'";
  options.explain_also({names.begin(), names.end()});
  return std::nullopt;
}

// The shell leaves a tilde alone in the middle of a word.
inline OptionError set_report(Options &options, std::string_view value) {
  options.report_directory = value;
  if (value[0] != '~')
    return std::nullopt;
  const char *home = std::getenv("HOME");
  if (home == nullptr || *home == 0 || (value != "~" && value[1] != '/'))
    return "cannot expand the '~' in 'report=" + std::string(value) + "'; give the whole path";
  options.report_directory.replace(0, 1, home);
  return std::nullopt;
}

inline OptionError set_count(Options &options, std::string_view /*value*/) {
  options.count = true;
  return std::nullopt;
}

inline OptionError leave_to_the_link(Options & /*options*/, std::string_view /*value*/) {
  return std::nullopt;
}

// A name may be followed by its parameters, as in `die()`. They are ignored.
inline OptionError add_handlers(Options &options, std::string_view value) {
  for (std::string_view item : split_at_commas(value)) {
    std::string_view name = trimmed(item.substr(0, item.find('(')));
    if (name.empty())
      return "empty function name in 'handler=" + std::string(value) + "'";
    if (name.find_first_of(" \t;*&)\"'") != std::string_view::npos ||
        (name != item && item.back() != ')'))
      return "'" + std::string(item) + "' is not a function's name; write handler=NAME,NAME";
    options.handlers.emplace(name);
  }
  return std::nullopt;
}

inline OptionError disable_steps(Options &options, std::string_view value) {
  for (std::string_view name : split_at_commas(value)) {
    std::optional<Step> step = find_name<Step>(step_names, name);
    if (!step)
      return unknown("step", name, std::begin(step_names), std::end(step_names));
    options.disabled.insert(*step);
  }
  return std::nullopt;
}

inline OptionError set_limit(Options &options, std::string_view value) {
  unsigned long limit = 0;
  auto [end, failure] = std::from_chars(value.data(), value.data() + value.size(), limit);
  if (failure != std::errc() || end != value.data() + value.size())
    return "invalid limit '" + std::string(value) + "'; it is a number of checks, 0 or more";
  options.limit = limit;
  return std::nullopt;
}

inline OptionError add_dump(Options &options, std::string_view value) {
  options.dumps.emplace_back(value);
  return std::nullopt;
}

} // namespace option_values

struct OptionSpec {
  std::string_view name;
  std::string_view value; // Empty for an option that takes none; in brackets if it is optional.
  std::string_view help;
  OptionError (*apply)(Options &, std::string_view value);

  std::string synopsis() const {
    if (value_is_optional())
      return std::string(name).append("[=").append(value.substr(1));
    return std::string(name).append(value.empty() ? "" : "=").append(value);
  }
  bool value_is_optional() const { return value.substr(0, 1) == "["; }
};

inline constexpr OptionSpec option_table[] = {
    {"mode", "exact|fenced|relaxed", "what may run after a check has failed (default: fenced)",
     option_values::set_mode},
    {"explain", "[PLACEMENT|FILE|FUNCTION,...]",
     "say at each check's line, or at those named, where it went and why",
     option_values::set_explain},
    {"report", "DIR", "write a row for each check into DIR", option_values::set_report},
    {"count", "", "with report=DIR: the program counts its checks, and adds the counts to DIR",
     option_values::set_count},
    {"static-helper", "", "link libhelper.a, so that the program runs where Sidecheck is not",
     option_values::leave_to_the_link},
    {"handler", "NAME,...", "more functions that end the process when a check fails",
     option_values::add_handlers},
    {"disable", "prove|hoist|ahead|behind|assign|minimize|speculate|paths|tune,...",
     "skip these steps", option_values::disable_steps},
    {"limit", "N", "move only the first N checks of a compilation, to bisect a fault",
     option_values::set_limit},
    {"dump", "SWITCH", "like -fdump-SWITCH, for the plugin's own passes: tree-sidecheck",
     option_values::add_dump},
};

// Applies one `NAME` or `NAME=VALUE`. Lists add up; otherwise the last value wins.
inline OptionError apply_option(Options &options, std::string_view text) {
  text = option_values::trimmed(text);
  size_t equals = text.find('=');
  std::string name(text.substr(0, equals));
  std::string_view value = equals == std::string_view::npos ? "" : text.substr(equals + 1);
  std::vector<std::string> synopses;
  for (const OptionSpec &spec : option_table) {
    synopses.push_back(spec.synopsis());
    if (spec.name != name)
      continue;
    if (spec.value.empty() && equals != std::string_view::npos)
      return "option '" + name + "' takes no value";
    if (!spec.value.empty() && value.empty() &&
        (!spec.value_is_optional() || equals != std::string_view::npos))
      return "option '" + name + "' needs a value: " + spec.synopsis();
    return spec.apply(options, value);
  }
  return option_values::unknown("option", name, synopses.begin(), synopses.end());
}

} // namespace sidecheck
