// SPDX-License-Identifier: GPL-3.0-or-later
// A compilation is known by its source and its output, and writes `SOURCE-HASH.jsonl`. A link under
// -flto is known by its output, and each of its partitions writes `OUTPUT-HASH.N.jsonl`.
#include "report/files.h"

#include "model/checks/locations.h"

#include "md5.h"
#include "opts.h"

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

std::string stem() {
  std::string identity = source_path() + '\0' + output_path();
  std::array<unsigned char, 16> digest{};
  md5_buffer(identity.data(), identity.size(), digest.data());
  std::string label = Path(in_lto_p ? output_path() : source_path()).filename();
  label.resize(std::min(label.size(), longest_label));
  for (char &letter : label)
    if (!ISALNUM(letter) && letter != '-' && (letter != '.' || &letter == label.data()))
      letter = '_';
  label += '-';
  for (size_t i = 0; i < 8; i++)
    label.append({"0123456789abcdef"[digest[i] / 16], "0123456789abcdef"[digest[i] % 16]});
  return label;
}

// A trial compilation by Autoconf, CMake or Meson.
bool is_probe() {
  std::string output = output_path();
  for (const char *mark : {"/CMakeFiles/CMakeScratch/", "/CMakeFiles/CMakeTmp/", "/CompilerIdC/",
                           "/CompilerIdCXX/", "/CompilerIdFortran/", "/meson-private/"})
    if (output.find(mark) != std::string::npos)
      return true;
  return Path(in_lto_p ? output : source_path()).stem() == "conftest" ||
         source_path() == "/dev/null";
}

} // namespace

void write_report(const std::string &directory, std::vector<Row> rows) {
  if (is_probe() || flag_compare_debug) // The latter is set in the second of two compilations.
    return;
  std::stable_sort(rows.begin(), rows.end(), [](const Row &first, const Row &second) {
    return std::tie(first.site.file, first.site.line, first.site.column) <
           std::tie(second.site.file, second.site.line, second.site.column);
  });
  std::string name = stem() + (in_lto_p ? "." + link_name().partition : "") + ".jsonl";
  if (auto cause = write_rows(Path(directory) / name, rows))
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
