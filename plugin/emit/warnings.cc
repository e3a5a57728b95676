// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/warnings.h"

#include "emit/outline.h"
#include "model/cfg/blocks.h"

namespace sidecheck {
namespace {

// Of the function that is being compiled.
std::unordered_set<location_t> silenced_stores;

location_t place_of(const gimple *statement) {
  return LOCATION_LOCUS(gimple_location(statement));
}

void silence(class loop *nest, bool is_for_stores_only) {
  for (basic_block block : blocks_in(nest))
    for (auto it = gsi_start_nondebug_bb(block); !gsi_end_p(it); gsi_next_nondebug(&it)) {
      gimple *statement = gsi_stmt(it);
      if (gimple_vdef(statement))
        silenced_stores.insert(place_of(statement));
      if (!is_for_stores_only || gimple_vdef(statement))
        gimple_set_no_warning(statement, true);
    }
}

const pass_data silence_pass_data = {
    GIMPLE_PASS, "*sidecheck_silence", OPTGROUP_NONE, TV_PLUGIN_RUN, PROP_ssa, 0, 0, 0, 0};

// The loop passes replace stores by vector stores, memset or memcpy, which keep only the location.
class SilencePass : public gimple_opt_pass {
public:
  explicit SilencePass(gcc::context *context) : gimple_opt_pass(silence_pass_data, context) {}

  bool gate(function * /*fun*/) override { return !silenced_stores.empty(); }

  unsigned execute(function *fun) override {
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
      for (auto it = gsi_start_bb(block); !gsi_end_p(it); gsi_next(&it))
        if (gimple_vdef(gsi_stmt(it)) && silenced_stores.count(place_of(gsi_stmt(it))) != 0)
          gimple_set_no_warning(gsi_stmt(it), true);
    return 0;
  }
};

std::array<int *, 3> path_warnings() {
  return {&warn_null_dereference, &warn_uninitialized, &warn_maybe_uninitialized};
}

} // namespace

void silence_frame_warnings() {
  warn_frame_larger_than_size = warn_stack_usage = HOST_WIDE_INT_MAX; // Until its passes end.
}

void silence_fallback(class loop *fallback) {
  silence(fallback, false);
}

void silence_stores(class loop *nest) {
  silence(nest, true);
}

void silence_path_warnings(function *fun) {
  for (int *level : path_warnings())
    *level = 0; // Until the function's passes end.
  for (class loop *nest : loops_list(fun, 0))
    nest->warned_aggressive_loop_optimizations = true;
}

void register_silencing(const char *plugin_name) {
  static bool was_inhibited;
  static std::map<int *, int> levels;
  static std::pair<HOST_WIDE_INT, HOST_WIDE_INT> frame_limits;
  auto start = [](void *, void *) {
    silenced_stores.clear();
    was_inhibited = warnings_are_inhibited();
    for (int *level : path_warnings())
      levels[level] = *level;
    frame_limits = {warn_frame_larger_than_size, warn_stack_usage};
    warnings_are_inhibited() |= is_outlined(current_function_decl);
  };
  auto end = [](void *, void *) {
    warnings_are_inhibited() = was_inhibited;
    std::tie(warn_frame_larger_than_size, warn_stack_usage) = frame_limits;
    for (auto [level, before] : levels)
      *level = before;
  };
  register_callback(plugin_name, PLUGIN_ALL_PASSES_START, start, nullptr);
  register_callback(plugin_name, PLUGIN_ALL_PASSES_END, end, nullptr);
  register_pass_info info = {new SilencePass(g), "loopdone", 1, PASS_POS_INSERT_AFTER};
  register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &info);
}

} // namespace sidecheck
