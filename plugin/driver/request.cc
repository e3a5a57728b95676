// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/request.h"

#include <algorithm>
#include <filesystem>
#include <string_view>

namespace sidecheck {
namespace {

std::vector<std::string> unquote(const std::string &options) {
  std::vector<std::string> words(1);
  bool is_quoted = false;
  for (std::size_t i = 0; i < options.size() && (is_quoted || options[i] != '\n'); i++) {
    if (options[i] == '\'')
      is_quoted = !is_quoted;
    else if (!is_quoted && options[i] == ' ')
      words.emplace_back();
    else
      words.back() += options[!is_quoted && options[i] == '\\' ? ++i : i];
  }
  return words;
}

bool is_sidecheck_plugin(std::string_view option) {
  constexpr std::string_view prefix = "-fplugin=";
  return option.rfind(prefix, 0) == 0 &&
         std::filesystem::path(option.substr(prefix.size())).stem() == "sidecheck";
}

} // namespace

Request read_request(const std::string &options) {
  const std::vector<std::string> words = unquote(options);
  const auto has = [&](std::initializer_list<std::string_view> choices) {
    return std::find_first_of(words.begin(), words.end(), choices.begin(), choices.end()) !=
           words.end();
  };
  Request request;
  request.may_link = !has({"-c", "-S", "-E"});
  // The driver has dropped each of these that a later option cancels.
  request.is_32_bit = has({"-m16", "-m32", "-mx32", "-mabi=ilp32"});
  // libtool links an ordinary C++ library with -nostdlib.
  request.is_freestanding = has({"-ffreestanding", "-fno-hosted", "-mcmodel=kernel"}) ||
                            (has({"-nostdlib", "-nostartfiles", "-nolibc"}) && !has({"-shared"}));
  request.wants_static_helper = has({"-fplugin-arg-sidecheck-static-helper"});
  for (const std::string &word : words) {
    request.loads_plugin |= is_sidecheck_plugin(word);
    request.writes_report |= word.rfind("-fplugin-arg-sidecheck-report=", 0) == 0;
  }
  return request;
}

Request ask_driver(Command command) {
  command.insert(command.begin() + 1, "-###");
  const std::string answer = output_of(command);
  constexpr std::string_view label = "\nCOLLECT_GCC_OPTIONS=";
  const std::size_t found = answer.find(label);
  // The driver prints its options before each program that it would run, and a query runs none.
  return found == std::string::npos ? Request() : read_request(answer.substr(found + label.size()));
}

} // namespace sidecheck
