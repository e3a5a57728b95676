// SPDX-License-Identifier: GPL-3.0-or-later
// Turns a library's hints about a value into the value's range. From GCC 15, vector::size() is
//
//     n = finish - start;                        n = finish - start;  [0, +INF]
//     if (n < 0) __builtin_unreachable();   =>
//
// GCC does the same, but only after the main pass. Until then each hint is one more exit of its
// loop, whose length is then unknown, and makes its accessor too large to inline.
#include "model/cfg/blocks.h"
#include "model/checks/check.h"
#include "model/memory/shadow.h"
#include "options/options.h"
#include "passes/prepare.h"

namespace sidecheck {
namespace {

// Whether BRANCH runs whenever NAME has been computed, so that what it assumes always holds.
bool always_follows_definition(gcond *branch, tree name) {
  gimple_stmt_iterator it = gsi_for_stmt(branch);
  for (gsi_prev_nondebug(&it); !gsi_end_p(it); gsi_prev_nondebug(&it)) {
    if (gsi_stmt(it) == SSA_NAME_DEF_STMT(name))
      return true;
    if (!is_gimple_assign(gsi_stmt(it)) || gimple_has_side_effects(gsi_stmt(it)))
      return false;
  }
  return false;
}

struct Hint {
  gcond *branch;
  bool outcome;
  int_range<1> range; // Of the branch's left operand.
};

// The values of NAME for which `NAME COMPARISON BOUND` holds, if they are one interval.
std::optional<int_range<1>> range_where(tree name, tree_code comparison, tree bound) {
  tree type = TREE_TYPE(name);
  signop sign = TYPE_SIGN(type);
  wide_int low = wi::min_value(TYPE_PRECISION(type), sign);
  wide_int high = wi::max_value(TYPE_PRECISION(type), sign);
  wide_int limit = wi::to_wide(bound);
  if (comparison == GE_EXPR || (comparison == GT_EXPR && limit != high))
    low = limit + (comparison == GT_EXPR ? 1 : 0);
  else if (comparison == LE_EXPR || (comparison == LT_EXPR && limit != low))
    high = limit - (comparison == LT_EXPR ? 1 : 0);
  else
    return std::nullopt;
  return int_range<1>(type, low, high);
}

std::optional<Hint> as_hint(edge taken) {
  if (!assert_unreachable_fallthru_edge_p(taken))
    return std::nullopt;
  gcond *branch = final_branch(taken->src);
  tree name = gimple_cond_lhs(branch), bound = gimple_cond_rhs(branch);
  if (TREE_CODE(name) != SSA_NAME || TREE_CODE(TREE_TYPE(name)) != INTEGER_TYPE ||
      TREE_CODE(bound) != INTEGER_CST || !in_system_header_at(gimple_location(branch)) ||
      !always_follows_definition(branch, name))
    return std::nullopt;
  bool outcome = (taken->flags & EDGE_TRUE_VALUE) != 0;
  tree_code written = gimple_cond_code(branch);
  auto range = range_where(name, outcome ? written : invert_tree_comparison(written, false), bound);
  return range ? std::optional(Hint{branch, outcome, *range}) : std::nullopt;
}

void replace_by_range(Hint hint) {
  tree name = gimple_cond_lhs(hint.branch);
  int_range<1> known;
  if (get_global_range_query()->range_of_expr(known, name))
    hint.range.intersect(known);
  if (hint.range.undefined_p())
    return;
  set_range_info(name, hint.range);
  (hint.outcome ? gimple_cond_make_true : gimple_cond_make_false)(hint.branch);
  update_stmt(hint.branch);
}

} // namespace

unsigned replace_hints_early(function *fun) {
  return merging_respects_ranges && !is_profile_involved() ? replace_hints(fun) : 0;
}

unsigned replace_hints(function *fun) {
  // Under -fsanitize=unreachable each hint is a check.
  if (gets_shadow_tests() || (flag_sanitize & SANITIZE_UNREACHABLE))
    return 0;
  std::vector<Hint> hints;
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    for (edge onward : block->succs)
      if (std::optional<Hint> hint = as_hint(onward)) {
        hints.push_back(*hint);
        break; // The other edge may be unreachable too.
      }
  if (hints.empty())
    return 0;
  Options options = options_for(fun->decl);
  if (options.mode == Mode::off || find_checks(fun, options).empty())
    return 0;
  std::for_each(hints.begin(), hints.end(), replace_by_range);
  return TODO_cleanup_cfg;
}

} // namespace sidecheck
