// SPDX-License-Identifier: GPL-3.0-or-later
// A compilation is known by its source and its output, and writes `SOURCE-HASH.jsonl`. A link under
// -flto is known by its output, and each of its partitions writes `OUTPUT-HASH.N.jsonl`. A file
// that has rows ends in `.checks.jsonl` instead, so that one which has lost them all can be told.
#include "report/files.h"

#include "model/checks/locations.h"

#include "md5.h"
#include "opts.h"
#include "toplev.h"

namespace sidecheck {
namespace {

using Path = std::filesystem::path;

// Leaves room for the rest within the 255 bytes of a file name.
constexpr size_t longest_label = 100;

// The compiler proper writes a temporary file; the driver's own arguments name the real one.
std::string driver_output() {
  const char *quoted = getenv("COLLECT_GCC_OPTIONS");
  char **words = buildargv(quoted ? quoted : "");
  std::string output;
  for (char **word = words; word[0] && word[1]; word++)
    if (strcmp(word[0], "-o") == 0)
      output = word[1];
  freeargv(words);
  return output;
}

// The partitioning step is given `prog.wpa`, a partition `prog.ltrans3.ltrans`, and a link without
// partitions `prog.lto.o`.
struct LinkName {
  std::string output, partition;
};

LinkName link_name() {
  std::string base = dump_base_name ? dump_base_name : "";
  if (flag_wpa)
    return {base.substr(0, base.rfind(".wpa")), ""};
  if (!flag_ltrans)
    return {base.substr(0, base.rfind(".lto")), "0"};
  base = base.substr(0, base.rfind(".ltrans"));
  size_t cut = std::min(base.rfind(".ltrans"), base.size());
  return {base.substr(0, cut), base.substr(std::min(cut + strlen(".ltrans"), base.size()))};
}

std::string output_path() {
  std::string output = in_lto_p ? link_name().output : driver_output();
  return canonical_path(output.empty() && aux_base_name ? aux_base_name : output.c_str());
}

std::string source_path() {
  return in_lto_p || !main_input_filename ? "" : canonical_path(main_input_filename);
}

std::string md5_of(const std::string &text) {
  std::string digest(16, 0);
  md5_buffer(text.data(), text.size(), digest.data());
  return in_hexadecimal(digest);
}

// A name for the user to recognise, and a hash of IDENTITY.
std::string file_name(const std::string &identity) {
  std::string label = Path(in_lto_p ? output_path() : source_path()).filename();
  label.resize(std::min(label.size(), longest_label));
  for (char &letter : label)
    if (!ISALNUM(letter) && letter != '-' && (letter != '.' || &letter == label.data()))
      letter = '_';
  return label + '-' + md5_of(identity).substr(0, 16);
}

std::string stem() {
  return file_name(source_path() + '\0' + output_path());
}

// Changes with the sources that this compilation has read, and with the flags that shape its code.
std::string build_digest() {
  std::set<std::string> sources;
  for (unsigned i = 0; i < LINEMAPS_ORDINARY_USED(line_table); i++)
    if (const line_map_ordinary *map = LINEMAPS_ORDINARY_MAP_AT(line_table, i);
        LINEMAP_FILE(map) && !LINEMAP_SYSP(map))
      sources.insert(canonical_path(LINEMAP_FILE(map)));
  std::string identity = stem();
  for (const std::string &source : sources)
    identity += version_of(source).md5;
  for (unsigned i = 0; i < save_decoded_options_count; i++)
    if (size_t option = save_decoded_options[i].opt_index;
        option == OPT_D || option == OPT_U || option == OPT_O)
      identity += save_decoded_options[i].orig_option_with_args_text;
  return md5_of(identity);
}

} // namespace

bool is_probe() {
  std::string output = output_path();
  for (const char *mark : {"/CMakeFiles/CMakeScratch/", "/CMakeFiles/CMakeTmp/", "/CompilerIdC/",
                           "/CompilerIdCXX/", "/CompilerIdFortran/", "/meson-private/"})
    if (output.find(mark) != std::string::npos)
      return true;
  return Path(in_lto_p ? output : source_path()).stem() == "conftest" ||
         source_path() == "/dev/null";
}

const SourceVersion &version_of(const std::string &source) {
  static std::unordered_map<std::string, SourceVersion> known;
  auto [entry, is_new] = known.try_emplace(source);
  struct stat status {};
  // Reading a pipe again would wait for ever.
  if (!is_new || stat(source.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
    return entry->second;
  if (FILE *file = fopen(source.c_str(), "rb")) {
    std::string content(status.st_size, 0);
    content.resize(fread(content.data(), 1, content.size(), file));
    fclose(file);
    entry->second = {md5_of(content),
                     status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000};
  }
  return entry->second;
}

Path counts_path(const std::string &directory, const std::vector<Verdict> &verdicts) {
  static const std::string build = build_digest();
  std::ostringstream identity;
  identity << build << IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(current_function_decl));
  for (const Verdict &verdict : verdicts) {
    identity << '\n' << LOCATION_LINE(verdict.location) << name_of(verdict.kind) << verdict.reason;
    for (const std::vector<unsigned> *numbers :
         {&verdict.counters->reached, &verdict.counters->ran})
      for (unsigned number : *numbers)
        identity << ' ' << number;
    if (verdict.counters->guard)
      for (const TestCounters &test : verdict.counters->guard->tests)
        identity << test.condition;
  }
  return Path(canonical_path(directory.c_str())) / "counts" / file_name(identity.str());
}

void write_report(const std::string &directory, std::vector<Row> rows,
                  const std::map<std::string, bool> &handlers) {
  if (is_probe() || flag_compare_debug) // The latter is set in the second of two compilations.
    return;
  std::stable_sort(rows.begin(), rows.end(), [](const Row &first, const Row &second) {
    return std::tie(first.site.file, first.site.line, first.site.column) <
           std::tie(second.site.file, second.site.line, second.site.column);
  });
  std::string path = Path(directory) / (stem() + (in_lto_p ? "." + link_name().partition : ""));
  std::optional<std::string> cause =
      write_rows(path + (rows.empty() ? ".jsonl" : ".checks.jsonl"), rows);
  unlink((path + (rows.empty() ? ".checks.jsonl" : ".jsonl")).c_str());
  if (handlers.empty())
    unlink((path + ".handlers.json").c_str());
  else if (!cause)
    cause = write_handlers(path + ".handlers.json", handlers);
  if (cause)
    error_at(UNKNOWN_LOCATION, "sidecheck: cannot write a report into %qs: %s", directory.c_str(),
             cause->c_str());
}

void remove_link_reports(const std::string &directory) {
  std::string prefix = stem() + ".";
  std::error_code failure; // Writing the new files will report it.
  for (std::filesystem::directory_iterator file(directory, failure), end; file != end;
       file.increment(failure))
    if (file->path().filename().string().compare(0, prefix.size(), prefix) == 0)
      unlink(file->path().c_str());
}

} // namespace sidecheck
