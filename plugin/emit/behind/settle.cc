// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/behind/settle.h"

#include "emit/runtime.h"
#include "model/cfg/blocks.h"
#include "model/checks/check.h"
#include "model/effects/effects.h"
#include "model/effects/library.h"

namespace sidecheck::behind {
namespace {

constexpr const char *mark = "sidecheck has jobs";

// The edges after which the function can no longer return.
std::vector<edge> points_of_no_return() {
  std::vector<basic_block> returning = {EXIT_BLOCK_PTR_FOR_FN(cfun)};
  std::vector<bool> may_return(last_basic_block_for_fn(cfun));
  for (size_t next = 0; next < returning.size(); next++)
    for (edge incoming : returning[next]->preds)
      if (!(incoming->flags & EDGE_COMPLEX) && !may_return[incoming->src->index]) {
        may_return[incoming->src->index] = true;
        returning.push_back(incoming->src);
      }
  if (!may_return[ENTRY_BLOCK])
    return {single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun))};
  std::vector<edge> points;
  for (basic_block block : returning)
    for (edge onward : block->succs)
      if (!(onward->flags & EDGE_COMPLEX) && onward->dest->index != EXIT_BLOCK &&
          !may_return[onward->dest->index] && !gimple_seq_unreachable_p(bb_seq(onward->dest)))
        points.push_back(onward);
  return points;
}

std::vector<basic_block> sanitizer_reports() {
  std::vector<basic_block> reports;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    if (gimple *last = last_statement(block);
        last && EDGE_COUNT(block->succs) == 0 && (is_trap(last) || is_sanitizer_report(last)))
      reports.push_back(block);
  return reports;
}

// FUNCTION_DECL is weak, and null in a program without libhelper.
void call_if_present(Code code, tree function_decl, basic_block rest) {
  code.jump_if(EQ_EXPR, build_fold_addr_expr(function_decl), null_pointer_node, rest, 50);
  code.call(function_decl, {});
  code.jump(rest);
  loops_state_set(LOOPS_NEED_FIXUP);
  mark_virtual_operands_for_renaming(cfun);
}

} // namespace

void settle_before_sanitizer_reports(tree function_decl) {
  if (flag_sanitize & (SANITIZE_BOUNDS | SANITIZE_NULL | SANITIZE_ALIGNMENT))
    DECL_ATTRIBUTES(function_decl) =
        tree_cons(get_identifier(mark), NULL_TREE, DECL_ATTRIBUTES(function_decl));
}

bool settle_failure_paths() {
  std::vector<basic_block> starts;
  std::optional<Effects> summary = summary_of(current_function_decl);
  bool may_overtake = summary && summary->may_fail && !summary->is_fence;
  if (!may_overtake && !lookup_attribute(mark, DECL_ATTRIBUTES(current_function_decl)))
    return false;
  // A report that GCC has just written still has an edge that leads on from it.
  if (flag_sanitize & SANITIZE_UNDEFINED)
    cleanup_tree_cfg(TODO_update_ssa);
  if (may_overtake) {
    std::unordered_set<basic_block> seen;
    for (edge point : points_of_no_return())
      if (seen.insert(point->dest).second)
        starts.push_back(point->dest);
  } else {
    starts = sanitizer_reports();
  }
  if (starts.empty())
    return false;
  free_dominance_info(CDI_DOMINATORS);
  for (basic_block start : starts) {
    basic_block rest;
    Code code = Code::at_start(start, rest);
    call_if_present(code, failing_function(), rest);
  }
  return true;
}

bool settle_before_jumps() {
  std::vector<gimple *> jumps;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    if (gimple *last = last_statement(block); last && has_role(last, LibraryFunction::Role::jumps))
      jumps.push_back(last);
  for (gimple *jump : jumps) {
    free_dominance_info(CDI_DOMINATORS);
    basic_block rest;
    Code code = Code::before(jump, rest);
    call_if_present(code, leaving_function(), rest);
  }
  return !jumps.empty();
}

} // namespace sidecheck::behind
