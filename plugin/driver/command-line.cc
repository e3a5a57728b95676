// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/command-line.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <optional>
#include <sstream>
#include <string_view>
#include <utility>

namespace sidecheck {
namespace {

using Words = std::vector<std::string>;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

bool starts_with(std::string_view word, std::string_view prefix) {
  return word.substr(0, prefix.size()) == prefix;
}

// Splits as GCC does: at white space, except within quotes or after a backslash.
Words split_response_file(std::istream &file) {
  Words words;
  std::optional<std::string> word;
  char quote = 0;
  for (char c = 0; file.get(c);) {
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      if (word)
        words.push_back(*std::exchange(word, std::nullopt));
      continue;
    }
    if (!word)
      word.emplace();
    if (c == '\\' && file.get(c))
      word->push_back(c);
    else if (c == quote)
      quote = 0;
    else if (quote == 0 && (c == '\'' || c == '"'))
      quote = c;
    else
      word->push_back(c);
  }
  if (word)
    words.push_back(*word);
  return words;
}

// Appends ARGUMENTS to EXPANDED, with each @FILE replaced by its words. FILES_LEFT ends a cycle.
void expand_response_files(const Words &arguments, Words &expanded, int &files_left) {
  for (const std::string &argument : arguments) {
    std::error_code ignored;
    // Reading a pipe would take its contents from the compiler.
    if (argument[0] == '@' && files_left > 0 &&
        std::filesystem::is_regular_file(argument.substr(1), ignored)) {
      std::ifstream file(argument.substr(1));
      const Words words = split_response_file(file);
      file.close();
      expand_response_files(words, expanded, --files_left);
    } else {
      expanded.push_back(argument);
    }
  }
}

// Whether the word after OPTION is its value, rather than an input file.
bool takes_separate_value(std::string_view option) {
  // clang-format off
  return is_one_of(option, {
      "-A", "-B", "-D", "-I", "-J", "-L", "-MF", "-MQ", "-MT", "-T", "-U", "-Xassembler", "-Xlinker",
      "-Xpreprocessor", "-aux-info", "-dumpbase", "-dumpbase-ext", "-dumpdir", "-e",
      "-fintrinsic-modules-path", "-idirafter", "-imacros", "-imultiarch", "-imultilib", "-include",
      "-iprefix", "-iquote", "-isysroot", "-isystem", "-iwithprefix", "-iwithprefixbefore", "-l",
      "-o", "-specs", "-u", "-wrapper", "-x", "-z", "--include", "--language", "--output",
      "--param", "--specs", "--sysroot"});
  // clang-format on
}

// -r counts: a relocatable object cannot depend on a library, and is linked again later.
bool stops_before_linking(std::string_view option) {
  return is_one_of(option, {"-c", "-S", "-E", "-M", "-MM", "-r", "-fsyntax-only", "--compile",
                            "--assemble", "--preprocess", "--dependencies", "--user-dependencies"});
}

bool is_linker_input(std::string_view option) {
  return starts_with(option, "-l") || starts_with(option, "-Wl,") || option == "-Xlinker";
}

// Appends what OPTION, with its separate VALUE, passes straight to the linker.
void collect_linker_options(const std::string &option, const std::string &value, Words &options) {
  if (option == "-Xlinker") {
    options.push_back(value);
  } else if (starts_with(option, "-Wl,")) {
    std::istringstream list(option.substr(std::string_view("-Wl,").size()));
    for (std::string item; std::getline(list, item, ',');)
      options.push_back(item);
  } else if (option == "-N" || option == "-n") {
    options.push_back(option);
  }
}

// These may rule out a shared library, even one that is not needed.
void read_linker_options(const Words &options, Request &request) {
  std::vector<bool> wants_archives = {false}; // --push-state's stack
  for (std::string_view option : options) {
    option = option.substr(starts_with(option, "--") ? 1 : 0);
    option = option.substr(0, option.find('='));
    if (is_one_of(option, {"-r", "-i", "-Ur", "-relocatable"}))
      request.links = false;
    else if (is_one_of(option,
                       {"-N", "-n", "-omagic", "-nmagic", "-oformat", "-no-dynamic-linker"}))
      request.is_static = true;
    else if (option == "-rpath" || starts_with(option, "-R"))
      request.sets_run_path = true;
    else if (is_one_of(option, {"-Bstatic", "-static", "-dn", "-non_shared"}))
      wants_archives.back() = true;
    else if (is_one_of(option, {"-Bdynamic", "-dy", "-call_shared"}))
      wants_archives.back() = false;
    else if (option == "-push-state")
      wants_archives.push_back(wants_archives.back());
    else if (option == "-pop-state" && wants_archives.size() > 1)
      wants_archives.pop_back();
  }
  request.is_static |= wants_archives.back(); // libc comes next
}

bool is_freestanding(const Words &words) {
  const auto has = [&](std::initializer_list<std::string_view> options) {
    return std::any_of(words.begin(), words.end(),
                       [&](const std::string &word) { return is_one_of(word, options); });
  };
  // libtool links an ordinary C++ library with -nostdlib.
  return has({"-ffreestanding", "-fno-hosted", "-mcmodel=kernel"}) ||
         (has({"-nostdlib", "-nostartfiles", "-nolibc"}) && !has({"-shared", "--shared"}));
}

// A header is precompiled, and gives the linker nothing. LANGUAGE is that of the last -x.
bool is_header(const std::filesystem::path &input, std::string_view language) {
  if (language != "none")
    return language.find("-header") != std::string_view::npos;
  return is_one_of(input.extension().native(),
                   {".h", ".H", ".hh", ".hp", ".hpp", ".HPP", ".hxx", ".h++", ".tcc"});
}

bool is_sidecheck_plugin(std::string_view option) {
  constexpr std::string_view prefix = "-fplugin=";
  return starts_with(option, prefix) &&
         std::filesystem::path(option.substr(prefix.size())).stem() == "sidecheck";
}

// Autoconf's, CMake's and Meson's names for their test programs.
bool is_probe_file(std::string_view input) {
  const auto marks = {"conftest.", "CompilerId.", "cmTC_", "meson-private/", "sanitycheck"};
  return std::any_of(marks.begin(), marks.end(),
                     [&](const char *mark) { return input.find(mark) != std::string_view::npos; });
}

} // namespace

Request read_request(const Words &arguments) {
  Words words;
  int files_left = 2000; // GCC's own limit
  expand_response_files(arguments, words, files_left);

  Request request;
  bool feeds_linker = false;
  bool stops_early = false;
  Words linker_options;
  std::string language = "none";
  for (std::size_t i = 0; i < words.size(); i++) {
    const std::string &word = words[i];
    if (word[0] != '-' || word == "-") {
      request.has_inputs = true;
      request.is_probe |= is_probe_file(word);
      feeds_linker |= !is_header(word, language);
      continue;
    }
    const std::string value = takes_separate_value(word) && i + 1 < words.size() ? words[++i] : "";
    if (starts_with(word, "-x") || word == "--language")
      language = value.empty() ? word.substr(2) : value;
    request.is_probe |= word == "-o" && is_probe_file(value);
    feeds_linker |= is_linker_input(word);
    collect_linker_options(word, value, linker_options);
    if (is_one_of(word + value, {"-lc", "-lgcc", "-lgcc_eh"}))
      request.c_libraries.push_back(word + value);
    stops_early |= stops_before_linking(word);
    request.is_static |= is_one_of(word, {"-static", "--static", "-static-pie", "--static-pie"});
    if (is_one_of(word, {"-m16", "-m32", "-mx32", "-mabi=ilp32", "-m64", "-mabi=lp64"}))
      request.is_32_bit = word.find("64") == std::string::npos;
    request.loads_plugin |= is_sidecheck_plugin(word);
    request.writes_report |= starts_with(word, "-fplugin-arg-sidecheck-report=");
  }
  request.links = feeds_linker && !stops_early;
  request.is_freestanding = is_freestanding(words);
  read_linker_options(linker_options, request);
  return request;
}

} // namespace sidecheck
