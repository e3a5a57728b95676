// SPDX-License-Identifier: GPL-3.0-or-later
#include "verify/entries.h"

#include "verify/closed-lists.h"
#include "verify/walk.h"

namespace sidecheck::verify {
namespace {

// The edge on which sidecheck_ahead_next, called in BLOCK, has returned the position that it was
// given. There is no watermark then, and the helper has let go.
edge edge_without_watermark(basic_block block) {
  return edge_if_equal(block, [&](tree value) {
    return is_result_of(value, "sidecheck_ahead_next") &&
           gimple_bb(SSA_NAME_DEF_STMT(value)) == block;
  });
}

std::vector<edge> successors_other_than(edge excluded) {
  std::vector<edge> others = live_successors(excluded->src);
  others.erase(std::remove(others.begin(), others.end(), excluded), others.end());
  return others;
}

const gimple *first_statement_of(basic_block block) {
  return gsi_stmt(gsi_start_nondebug_after_labels_bb(block));
}

// A test of constants counts as going either way.
bool is_reachable(basic_block wanted) {
  bool is_found = false;
  flood(ENTRY_BLOCK_PTR_FOR_FN(cfun), [&](basic_block block) {
    is_found |= block == wanted;
    std::vector<edge> all;
    for (edge onward : block->succs)
      all.push_back(onward);
    return all;
  });
  return is_found;
}

} // namespace

void verify_entry(const Correspondence &code, const CheckFreeCopy &copy) {
  for (const gimple *check : copy.removed)
    if (code.before().has(check) && copy.blocks.count(code.before()[check].block) == 0)
      broken(1, "a check is removed outside the blocks that its guard speaks for", check);
  flood(ENTRY_BLOCK_PTR_FOR_FN(cfun), [&](basic_block block) -> std::vector<edge> {
    if (copy.blocks.count(block) != 0)
      broken(1, "a check-free copy can be entered without passing its test",
             first_statement_of(block));
    if (copy.passed)
      return block == copy.passed->src ? successors_other_than(copy.passed)
                                       : live_successors(block);
    edge refused = edge_without_watermark(block);
    return refused ? std::vector<edge>{refused} : live_successors(block);
  });
  if (copy.failed && !is_reachable(copy.failed->src))
    broken(1, "a guard has no way to fail", first_statement_of(copy.failed->dest));
}

void verify_letting_go(const Correspondence &code) {
  for (const gimple *begin : code.added_statements()) {
    if (callee_of(begin) != "sidecheck_ahead_begin")
      continue;
    edge refused =
        edge_if_equal(gimple_bb(begin), [&](tree value) { return value == gimple_get_lhs(begin); });
    if (!refused)
      broken(4, "nothing tests whether the helper has taken a loop", begin);
    flood(refused->src, [&](basic_block block) -> std::vector<edge> {
      if (block == refused->src)
        return successors_other_than(refused);
      for (gimple *statement : statements_of(block))
        if (!code.is_added(statement) && (is_fence(statement) || is_sanitizer_test(statement) ||
                                          is_checked_arithmetic(statement)))
          broken(4, "the helper may still be scanning at a fence or a check", statement);
      edge let_go = edge_without_watermark(block);
      return let_go ? successors_other_than(let_go) : live_successors(block);
    });
  }
}

} // namespace sidecheck::verify
