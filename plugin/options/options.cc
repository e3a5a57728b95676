// SPDX-License-Identifier: GPL-3.0-or-later
// Under -flto the main pass runs in another process, which sees only the link's arguments. So each
// function carries its compilation's arguments in an attribute that no source file can spell, and
// the link combines the two.
//
// As with GCC's own `optimize` and `no_sanitize`, a function whose attribute changes the mode is
// not inlined. Where code of different modes meets all the same (`always_inline`, or files compiled
// differently), the strictest governs the whole function.
#include <filesystem>

#include "options/options.h"

#include "opts.h"
#include "toplev.h"

namespace sidecheck {
namespace {

constexpr const char *mode_attribute = "sidecheck";
constexpr const char *saved_attribute = "sidecheck arguments";

Options command_line;
std::vector<std::string> arguments;
bool mode_was_given = false;
bool attribute_was_seen = false;

// Empty unless VALUE is a string constant.
std::string_view text_of(tree value) {
  STRIP_NOPS(value);
  if (TREE_CODE(value) != STRING_CST || TREE_STRING_LENGTH(value) == 0)
    return {};
  return {TREE_STRING_POINTER(value), static_cast<size_t>(TREE_STRING_LENGTH(value)) - 1};
}

tree check_mode_attribute(tree *node, tree name, tree operands, int /*flags*/, bool *discard) {
  *discard = true;
  if (TREE_CODE(*node) != FUNCTION_DECL)
    warning(OPT_Wattributes, "%qE attribute applies only to functions", name);
  else if (!find_name<Mode>(mode_names, text_of(TREE_VALUE(operands))))
    error("%qE attribute takes one of the strings %qs, %qs, %qs and %qs", name, "off", "exact",
          "fenced", "relaxed");
  else
    *discard = false;
  attribute_was_seen = true;
  return NULL_TREE;
}

void register_mode_attribute(void * /*event*/, void * /*data*/) {
  static const attribute_spec spec = {mode_attribute,       1,      1, true, false, false, false,
                                      check_mode_attribute, nullptr};
  register_attribute(&spec);
}

// GCC reads -fdump-* before it loads plugins, and so refuses the names of their passes.
void enable_dumps(void * /*event*/, void * /*data*/) {
  for (const std::string &dump : command_line.dumps)
    g->get_dumps()->dump_switch_p(dump.c_str());
}

// Lowers MODE to LIMIT, or sets it if it has no value yet.
void tighten(std::optional<Mode> &mode, std::optional<Mode> limit) {
  if (limit && (!mode || *limit < *mode))
    mode = limit;
}

// Declarations of one function may disagree.
std::optional<Mode> attributed_mode(tree decl) {
  std::optional<Mode> strictest;
  for (tree attribute = lookup_attribute(mode_attribute, DECL_ATTRIBUTES(decl)); attribute;
       attribute = lookup_attribute(mode_attribute, TREE_CHAIN(attribute)))
    tighten(strictest, find_name<Mode>(mode_names, text_of(TREE_VALUE(TREE_VALUE(attribute)))));
  return strictest;
}

void save_arguments(tree decl) {
  if (lookup_attribute(saved_attribute, DECL_ATTRIBUTES(decl)))
    return;
  tree list = NULL_TREE;
  for (auto text = arguments.rbegin(); text != arguments.rend(); ++text)
    list = tree_cons(NULL_TREE, build_string(text->size() + 1, text->c_str()), list);
  DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(saved_attribute), list, DECL_ATTRIBUTES(decl));
}

// The options with which DECL was compiled, if that was done by the plugin under -flto.
std::optional<Options> saved_options(tree decl) {
  tree attribute = in_lto_p ? lookup_attribute(saved_attribute, DECL_ATTRIBUTES(decl)) : NULL_TREE;
  if (!attribute)
    return std::nullopt;
  Options options;
  // An option that only a later release knows is skipped.
  for (tree item = TREE_VALUE(attribute); item; item = TREE_CHAIN(item))
    apply_option(options, text_of(TREE_VALUE(item)));
  return options;
}

// Runs once the front end has finished, before anything is inlined.
void mark_functions(void * /*event*/, void * /*data*/) {
  if (in_lto_p)
    return;
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) {
    tree decl = node->decl;
    if (std::optional<Mode> mode = attributed_mode(decl)) {
      attribute_was_seen = true; // It may come from a precompiled header.
      if (mode != command_line.mode && !lookup_attribute("always_inline", DECL_ATTRIBUTES(decl)))
        DECL_UNINLINABLE(decl) = 1;
    }
    if (flag_generate_lto) {
      save_arguments(decl);
      save_arguments(DECL_ORIGIN(decl)); // What an inlined constructor's BLOCK names.
    }
  }
}

// Goes by statements, since the tree of BLOCKs holds more with -g than without.
std::unordered_set<tree> functions_inlined_into(tree decl) {
  std::unordered_set<tree> inlined, visited;
  function *fun = DECL_STRUCT_FUNCTION(decl);
  if (!fun || !fun->cfg)
    return inlined;
  basic_block block = nullptr;
  FOR_EACH_BB_FN (block, fun)
    for (auto it = gsi_start_nondebug_bb(block); !gsi_end_p(it); gsi_next_nondebug(&it))
      for (tree scope = gimple_block(gsi_stmt(it));
           scope && TREE_CODE(scope) == BLOCK && visited.insert(scope).second;
           scope = BLOCK_SUPERCONTEXT(scope)) {
        tree origin = block_ultimate_origin(scope);
        if (origin && TREE_CODE(origin) == FUNCTION_DECL)
          inlined.insert(origin);
      }
  return inlined;
}

// Everything but the mode. Of two report directories, the one already there stays.
void add_options(Options &options, const Options &more) {
  if (more.explain)
    options.explain_also(more.explain_only);
  options.count |= more.count;
  if (options.report_directory.empty())
    options.report_directory = more.report_directory;
  options.handlers.insert(more.handlers.begin(), more.handlers.end());
  options.disabled.insert(more.disabled.begin(), more.disabled.end());
  if (more.limit)
    options.limit = std::min(*more.limit, options.limit.value_or(*more.limit));
}

void take_argument(const std::string &text) {
  if (OptionError problem = apply_option(command_line, text))
    fatal_error(UNKNOWN_LOCATION, "sidecheck: %s", problem->c_str());
  mode_was_given |= startswith(text.c_str(), "mode=");
  arguments.push_back(text);
  if (startswith(text.c_str(), "report=")) { // The link may run in another directory.
    std::error_code ignored;
    arguments.back() =
        "report=" + std::filesystem::absolute(command_line.report_directory, ignored).string();
  }
}

} // namespace

void initialize_options(const plugin_name_args &plugin) {
  // Not `plugin.argv`: GCC cuts a byte off a value there for each `=` in it.
  std::string prefix = std::string(plugin.base_name) + "-";
  for (unsigned i = 0; i < save_decoded_options_count; i++) {
    const cl_decoded_option &option = save_decoded_options[i];
    if (option.opt_index == OPT_fplugin_arg_ && startswith(option.arg, prefix.c_str()))
      take_argument(option.arg + prefix.size());
  }
  if (command_line.count && command_line.report_directory.empty())
    fatal_error(UNKNOWN_LOCATION, "sidecheck: %s", count_needs_report.data());
  register_callback(plugin.base_name, PLUGIN_ATTRIBUTES, register_mode_attribute, nullptr);
  register_callback(plugin.base_name, PLUGIN_START_UNIT, enable_dumps, nullptr);
  register_callback(plugin.base_name, PLUGIN_ALL_IPA_PASSES_START, mark_functions, nullptr);
}

const Options &command_line_options() {
  return command_line;
}

Options options_for(tree function_decl) {
  Options options = command_line;
  if (!in_lto_p && !attribute_was_seen)
    return options;

  std::optional<Options> own = saved_options(function_decl);
  if (own) {
    add_options(options, *own);
    options.mode = mode_was_given ? std::min(options.mode, own->mode) : own->mode;
  }
  std::optional<Mode> mode = attributed_mode(function_decl).value_or(options.mode);

  std::set<std::string> other_directories;
  for (tree inlined : functions_inlined_into(function_decl)) {
    tighten(mode, attributed_mode(inlined));
    std::optional<Options> theirs = saved_options(inlined);
    if (!theirs)
      continue;
    // Code compiled in the same mode follows the function's attribute, as it does without -flto.
    if (!own || theirs->mode != own->mode)
      tighten(mode, theirs->mode);
    if (!theirs->report_directory.empty())
      other_directories.insert(std::exchange(theirs->report_directory, {}));
    add_options(options, *theirs);
  }
  // Sorted, so that the choice does not depend on addresses.
  if (options.report_directory.empty() && !other_directories.empty())
    options.report_directory = *other_directories.begin();
  options.mode = *mode;
  return options;
}

} // namespace sidecheck
