// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/warnings.h"

#include "emit/outline.h"
#include "model/cfg/blocks.h"
#include "support/function-settings.h"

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
        insert_for_function(silenced_stores, place_of(statement));
      if (!is_for_stores_only || gimple_vdef(statement))
        gimple_set_no_warning(statement, true);
    }
}

} // namespace

void silence_frame_warnings() {
  for (HOST_WIDE_INT *limit : {&warn_frame_larger_than_size, &warn_stack_usage})
    set_for_function(*limit, HOST_WIDE_INT_MAX);
}

void silence_fallback(class loop *fallback) {
  silence(fallback, false);
}

void silence_stores(class loop *nest) {
  silence(nest, true);
}

void silence_path_warnings(function *fun) {
  for (int *level : {&warn_null_dereference, &warn_uninitialized, &warn_maybe_uninitialized})
    set_for_function(*level, 0);
  for (class loop *nest : loops_list(fun, 0))
    nest->warned_aggressive_loop_optimizations = true;
}

void silence_if_outlined() {
  if (is_outlined(current_function_decl))
    set_for_function(warnings_are_inhibited(), true);
}

unsigned silence_rewritten_stores(function *fun) {
  if (!silenced_stores.empty())
    for (gimple *statement : statements_in(fun))
      if (gimple_vdef(statement) && silenced_stores.count(place_of(statement)) != 0)
        gimple_set_no_warning(statement, true);
  return 0;
}

} // namespace sidecheck
