// SPDX-License-Identifier: GPL-3.0-or-later
// Libraries are often included with -I, so "system header" is too narrow a test. A header counts as
// the user's if it lies within the source file's project and outside its bundled libraries. In
// doubt it counts as a library's: its checks are then listed at the line that calls them.
#include "model/checks/locations.h"

#include "support/text.h"

namespace sidecheck {
namespace {

using Path = std::filesystem::path;

// Lower case.
const std::set<std::string> source_suffixes = {".c",   ".cc",  ".cp",  ".cpp", ".cxx",
                                               ".c++", ".f",   ".for", ".ftn", ".f77",
                                               ".f90", ".f95", ".f03", ".f08"};
const std::set<std::string> library_directories = {
    "3rdparty",    "_deps",       "boost",      "contrib",         "deps",      "eigen",
    "eigen3",      "ext",         "extern",     "external",        "externals", "subprojects",
    "third-party", "third_party", "thirdparty", "vcpkg_installed", "vendor"};

bool is_source_file(const Path &file) {
  return source_suffixes.count(lower_case(file.extension())) != 0;
}

// The checkout that holds SOURCE; failing that its directory, or the one above `src`.
Path project_of(const Path &source) {
  std::optional<Path> above_src;
  std::error_code ignored;
  for (Path directory = source.parent_path(); directory.has_relative_path();
       directory = directory.parent_path()) {
    if (exists(directory / ".git", ignored) || exists(directory / ".hg", ignored))
      return directory;
    if (!above_src && directory.filename() == "src" && directory != "/usr/src")
      above_src = directory.parent_path();
  }
  return above_src.value_or(source.parent_path());
}

bool belongs_to_project_of(const Path &source, const Path &file) {
  if (is_source_file(file) || file == source)
    return true;
  auto is_foreign = [](const Path &part) {
    return part == ".." || library_directories.count(lower_case(part)) != 0;
  };
  // Directories that hold the source too say nothing: the project may itself be called `eigen`.
  Path apart = file.lexically_relative(source.parent_path());
  Path within = file.lexically_relative(project_of(source));
  return !within.empty() && *within.begin() != ".." &&
         std::none_of(std::find_if(apart.begin(), apart.end(),
                                   [](const Path &part) { return part != ".."; }),
                      apart.end(), is_foreign);
}

bool is_users(const char *source, const char *file) {
  static std::map<std::pair<std::string, std::string>, bool> known;
  auto [entry, is_new] = known.try_emplace({source, file});
  if (is_new)
    entry->second = belongs_to_project_of(canonical_path(source), canonical_path(file));
  return entry->second;
}

location_t outside_macros(location_t location) {
  return get_pure_location(linemap_resolve_location(line_table, LOCATION_LOCUS(location),
                                                    LRK_MACRO_EXPANSION_POINT, nullptr));
}

// Innermost first, and never empty.
std::vector<Frame> frames_of(function *fun, location_t location) {
  std::vector<Frame> frames;
  auto add = [&](location_t place, tree decl) {
    if (LOCATION_LOCUS(place) > BUILTINS_LOCATION)
      frames.push_back({outside_macros(place), decl});
  };
  for (tree scope = LOCATION_BLOCK(location); scope && TREE_CODE(scope) == BLOCK;
       scope = BLOCK_SUPERCONTEXT(scope)) {
    tree origin = block_ultimate_origin(scope);
    if (inlined_function_outer_scope_p(scope) && origin && TREE_CODE(origin) == FUNCTION_DECL) {
      add(location, origin);
      location = BLOCK_SOURCE_LOCATION(scope);
    }
  }
  add(location, DECL_ORIGIN(fun->decl));
  if (frames.empty())
    frames.push_back({outside_macros(DECL_SOURCE_LOCATION(fun->decl)), DECL_ORIGIN(fun->decl)});
  return frames;
}

const char *file_of(const Frame &frame) {
  const char *file = LOCATION_FILE(frame.location);
  return file ? file : "";
}

// The file that was compiled to make FUN.
const char *source_of(function *fun, const std::vector<Frame> &frames) {
  if (!in_lto_p)
    return main_input_filename;
  for (const Frame &frame : frames)
    if (is_source_file(file_of(frame)))
      return file_of(frame);
  const_tree unit = get_ultimate_context(fun->decl);
  return unit && DECL_NAME(unit) ? IDENTIFIER_POINTER(DECL_NAME(unit)) : "";
}

} // namespace

Frame innermost_frame(function *fun, location_t location) {
  return frames_of(fun, location).front();
}

Frame user_frame(function *fun, location_t location) {
  std::vector<Frame> frames = frames_of(fun, location);
  const char *source = source_of(fun, frames);
  std::optional<Frame> outside_system_headers;
  for (const Frame &frame : frames) {
    if (in_system_header_at(frame.location))
      continue;
    if (is_users(source, file_of(frame)))
      return {frame.location, frame.function_decl, true};
    outside_system_headers = frame;
  }
  // A library's function that was not inlined: its own line says more than its accessors' do.
  return outside_system_headers.value_or(frames.back());
}

std::string on_line(location_t location) {
  int line = LOCATION_LINE(user_frame(cfun, location).location);
  return line > 0 ? " on line " + std::to_string(line) : "";
}

const std::string &canonical_path(const char *file) {
  static std::unordered_map<std::string, std::string> known;
  auto [entry, is_new] = known.try_emplace(file, file);
  if (is_new && file[0] != '\0' && file[0] != '<') {
    std::error_code failure;
    Path path =
        std::filesystem::weakly_canonical(std::filesystem::absolute(file, failure), failure);
    if (!failure)
      entry->second = path;
  }
  return entry->second;
}

} // namespace sidecheck
