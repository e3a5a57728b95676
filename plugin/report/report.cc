// SPDX-License-Identifier: GPL-3.0-or-later
#include "report/report.h"

#include "model/checks/locations.h"
#include "report/files.h"
#include "report/notes.h"

namespace sidecheck {
namespace {

// By directory: the files that a link brings together may name several.
std::map<std::string, std::vector<Row>> reports;

// For each name given to `handler=`, whether this compilation calls such a function.
std::map<std::string, bool> handlers;

// With its class, if it has one. The front end, which would know more, is gone at link time.
std::string source_name(tree decl) {
  if (DECL_LAMBDA_FUNCTION_P(decl)) {
    tree outer = decl_function_context(decl);
    return outer ? source_name(DECL_ORIGIN(outer)) + "::(lambda)" : "(lambda)";
  }
  std::string name = DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "";
  // The body of an OpenMP region becomes a function, named after its parent's mangled name.
  if (tree parent = decl_function_context(decl); parent && name.find("._omp_") != std::string::npos)
    return source_name(DECL_ORIGIN(parent));
  name = name.substr(0, name.find('.')); // A clone of `f` is called `f.part`.
  tree scope = DECL_CONTEXT(decl);
  tree type = scope && TYPE_P(scope) ? TYPE_IDENTIFIER(scope) : NULL_TREE;
  std::string owner = type && !IDENTIFIER_ANON_P(type) ? IDENTIFIER_POINTER(type) : "";
  if (DECL_CXX_CONSTRUCTOR_P(decl))
    name = owner.empty() ? "(constructor)" : owner;
  else if (DECL_CXX_DESTRUCTOR_P(decl))
    name = owner.empty() ? "(destructor)" : "~" + owner;
  return owner.empty() ? name : owner + "::" + name;
}

Position position_of(const Frame &frame) {
  expanded_location place = expand_location(frame.location);
  return {canonical_path(place.file ? place.file : ""), place.line, place.column,
          source_name(frame.function_decl)};
}

Row row_for(function *fun, const Frame &site, const Verdict &verdict, Mode mode) {
  Row row;
  row.site = position_of(site);
  row.origin = position_of(innermost_frame(fun, verdict.location));
  row.symbol = targetm.strip_name_encoding(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(fun->decl)));
  row.in_library = !site.is_users;
  row.mode = name_of(mode);
  row.kind = name_of(verdict.kind);
  row.placement = name_of(verdict.placement);
  row.reason = verdict.reason;
  row.frequency = verdict.frequency;
  profile_count calls = ENTRY_BLOCK_PTR_FOR_FN(fun)->count.ipa();
  if (flag_branch_probabilities && calls.initialized_p())
    row.calls = static_cast<double>(calls.to_gcov_type());
  row.aec = verdict.aec;
  row.dcc = verdict.dcc;
  row.details = verdict.details;
  row.counters = verdict.counters;
  row.is_lto = in_lto_p;
  return row;
}

// Whether WHOLE is END, or ends in SEPARATOR and END.
bool ends_in(const std::string &whole, const char *separator, const std::string &end) {
  std::string text = separator + whole, suffix = separator + end;
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

// NAME is a file's or a function's. The function may be one into which the check was inlined.
bool names_place(const std::string &name, const Row &row) {
  std::string function = name.substr(0, name.find('('));
  for (const std::string &own : {row.site.function, source_name(DECL_ORIGIN(cfun->decl))}) {
    std::string outer = own.substr(0, own.find("::(lambda)"));
    if (ends_in(outer, "::", function) ||
        (outer.find("::") != std::string::npos && ends_in(function, "::", outer)))
      return true;
  }
  return name == row.symbol || ends_in(row.site.file, "/", name) ||
         row.site.file == canonical_path(name.c_str());
}

bool is_placement(const std::string &name) {
  for (int placement = 0; placement <= static_cast<int>(Placement::main); placement++)
    if (name == name_of(static_cast<Placement>(placement)))
      return true;
  return false;
}

// A note must have one of the placements that FILTER names, and be in one of its places.
bool is_selected(const Row &row, const std::set<std::string> &filter) {
  std::optional<bool> has_placement, has_place;
  for (const std::string &name : filter)
    if (is_placement(name))
      has_placement = has_placement.value_or(false) || name == row.placement;
    else
      has_place = has_place.value_or(false) || names_place(name, row);
  return has_placement.value_or(true) && has_place.value_or(true);
}

// It runs before anything is inlined, while every call that the user wrote is still there.
void find_handlers(void * /*event*/, void * /*data*/) {
  if (in_lto_p || command_line_options().report_directory.empty())
    return;
  for (const std::string &name : command_line_options().handlers) {
    Options alone;
    alone.handlers = {name};
    bool &is_found = handlers[name];
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION(node)
    is_found |= node->callers && node->callers->call_stmt &&
                is_named_handler(node->callers->call_stmt, alone);
  }
}

void dump(const Options &options) {
  std::string line = "\nVerdicts under mode=" + std::string(name_of(options.mode));
  for (Step step : options.disabled)
    line.append(" disable=").append(step_names[static_cast<int>(step)]);
  for (const std::string &handler : options.handlers)
    line += " handler=" + handler;
  fprintf(dump_file, "%s:\n", line.c_str());
}

void dump(const Row &row, const Verdict &verdict) {
  fprintf(dump_file, "%s:%d:%d: %s %s (frequency %g", lbasename(row.site.file.c_str()),
          row.site.line, row.site.column, row.kind.c_str(),
          describe(verdict.placement, verdict.reason, 1).c_str(), row.frequency);
  if (row.aec)
    fprintf(dump_file, ", AEC %g", *row.aec);
  if (row.dcc)
    fprintf(dump_file, ", DCC %g", *row.dcc);
  fputs(")\n", dump_file);
}

// The link's first step sees every function, and so every directory.
void clear_earlier_link() {
  std::set<std::string> directories = {command_line_options().report_directory};
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION(node)
  directories.insert(options_for(node->decl).report_directory);
  directories.erase("");
  for (const std::string &directory : directories)
    remove_link_reports(directory);
}

void on_pass(void * /*pass*/, void * /*data*/) {
  static bool is_first = true;
  if (std::exchange(is_first, false))
    clear_earlier_link();
}

// GCC does not get here after an error, nor under -E or -fsyntax-only.
void on_end_of_unit(void * /*event*/, void * /*data*/) {
  const Options &options = command_line_options();
  if (options.explain && !in_lto_p && (!optimize || optimize_debug))
    inform(UNKNOWN_LOCATION, "sidecheck does nothing at %qs: compile with %qs or higher",
           optimize ? "-Og" : "-O0", "-O1");
  if (options.count && POINTER_SIZE != 64)
    inform(UNKNOWN_LOCATION, "sidecheck counts checks only in 64-bit programs");
  print_notes();
  if (!options.report_directory.empty())
    reports.try_emplace(options.report_directory);
  for (auto &[directory, rows] : reports)
    write_report(directory, std::move(rows), handlers);
}

} // namespace

void initialize_report(const char *plugin_name) {
  register_callback(plugin_name, PLUGIN_FINISH_UNIT, on_end_of_unit, nullptr);
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, find_handlers, nullptr);
  if (strcmp(lang_hooks.name, "GNU GIMPLE") == 0 && !flag_ltrans)
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, on_pass, nullptr);
}

void publish(function *fun, const std::vector<Verdict> &verdicts, const Options &options) {
  bool reporting = !options.report_directory.empty();
  if (!options.explain && !reporting && !dump_file)
    return;
  if (dump_file)
    dump(options);
  for (const Verdict &verdict : verdicts) {
    Frame site = user_frame(fun, verdict.location);
    Row row = row_for(fun, site, verdict, options.mode);
    if (dump_file)
      dump(row, verdict);
    if (options.explain && is_selected(row, options.explain_only))
      add_note(site.location, verdict);
    if (reporting) {
      row.source = version_of(row.site.file);
      reports[options.report_directory].push_back(std::move(row));
    }
  }
  if (dump_file)
    fputc('\n', dump_file);
}

} // namespace sidecheck
