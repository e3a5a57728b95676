// SPDX-License-Identifier: GPL-3.0-or-later
// Notes wait for the end of the compilation because GCC compiles callees before their callers.
#include "report/notes.h"

namespace sidecheck {
namespace {

struct Note {
  location_t location; // The leftmost.
  size_t count;
};

// By file (the one being compiled first), line, placement and reason.
std::map<std::tuple<bool, std::string, int, Placement, std::string>, Note> notes;

// Makes a reason agree with several checks.
std::string in_plural(std::string reason) {
  constexpr std::string_view reads = " it reads";
  if (size_t found = reason.find(reads); found != std::string::npos)
    reason.replace(found, reads.size(), " they read");
  constexpr std::pair<std::string_view, std::string_view> openings[] = {
      {"runs ", "run "}, {"is ", "are "},  {"has ", "have "},
      {"goes ", "go "},  {"it ", "each "}, {"its ", "their "}};
  for (auto [one, many] : openings)
    if (reason.compare(0, one.size(), one) == 0)
      return std::string(many) + reason.substr(one.size());
  return reason;
}

} // namespace

std::string describe(Placement placement, const std::string &reason, size_t count) {
  bool stays = placement == Placement::main;
  if (count == 1)
    return (stays ? "check stays on the main thread: " : "check ") + reason;
  return std::to_string(count) + (stays ? " checks stay on the main thread: " : " checks ") +
         in_plural(reason);
}

void add_note(location_t site, const Verdict &verdict) {
  expanded_location place = expand_location(site);
  std::string file = place.file ? place.file : "";
  bool is_included = !main_input_filename || file != main_input_filename;
  auto key = std::tuple(is_included, file, place.line, verdict.placement, verdict.reason);
  Note &note = notes.try_emplace(key, Note{site, 0}).first->second;
  note.count++;
  if (place.column < LOCATION_COLUMN(note.location))
    note.location = site;
}

void print_notes() {
  for (const auto &[key, note] : notes) {
    const auto &[is_included, file, line, placement, reason] = key;
    inform(note.location, "%s", describe(placement, reason, note.count).c_str());
  }
}

} // namespace sidecheck
