// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/checks/evidence.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/effects/library.h"
#include "model/values/comparison.h"
#include "support/containers.h"
#include "support/text.h"

namespace sidecheck {
namespace {

constexpr size_t max_arm_blocks = 16;

constexpr std::string_view suffixes_of_sources[] = {".c",   ".cc",  ".cpp", ".cxx", ".h",  ".hh",
                                                    ".hpp", ".hxx", ".inl", ".ipp", ".tcc"};
constexpr std::string_view comparisons[] = {" < ", " <= ", " > ", " >= ", " == ", " != "};
constexpr std::string_view words_of_failure[] = {
    "assert",   "bad ",      "corrupt",   "error",     "exceed",   "expected",  "fail",
    "illegal",  "invalid",   "must ",     "out of ",   "overflow", "too large", "too long",
    "too many", "too short", "too small", "truncated", "underflow"};

bool is_complaint(const char *literal) {
  std::string text = lower_case(literal);
  auto is_in_text = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  auto names_file = [&](std::string_view suffix) {
    size_t end = text.rfind(suffix) + suffix.size();
    return is_in_text(suffix) && (end == text.size() || text[end] == ':');
  };
  return std::any_of(std::begin(suffixes_of_sources), std::end(suffixes_of_sources), names_file) ||
         std::any_of(std::begin(words_of_failure), std::end(words_of_failure), is_in_text) ||
         (!is_in_text("%") &&
          std::any_of(std::begin(comparisons), std::end(comparisons), is_in_text));
}

bool has_telling_name(const gimple *call) {
  constexpr std::string_view words[] = {"assert", "fail", "fatal", "panic"};
  std::string name = lower_case(std::string(callee_name(call)));
  return std::any_of(std::begin(words), std::end(words),
                     [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

// As in glog's `if (message = compare(a, b)) die(message)`, whose text a clone may have swallowed.
bool yields_fatal_message(gimple *call) {
  tree message = result_of(call);
  gcond *branch =
      message && POINTER_TYPE_P(TREE_TYPE(message)) ? final_branch(gimple_bb(call)) : nullptr;
  if (!branch || gimple_cond_lhs(branch) != message || !integer_zerop(gimple_cond_rhs(branch)))
    return false;
  edge given = EDGE_SUCC(gimple_bb(call), 0);
  if (comparison_on(given).true_code() != NE_EXPR)
    given = other_successor(given);
  return EDGE_COUNT(given->dest->succs) == 0 || given->dest->count == profile_count::zero();
}

bool complains(gimple *statement) {
  if (is_gimple_call(statement) && (has_telling_name(statement) || yields_fatal_message(statement)))
    return true;
  if (!is_gimple_call(statement) && !gimple_store_p(statement))
    return false;
  // Smaller numbers are passed for many other reasons.
  constexpr int least_telling_line = 9;
  int line = is_gimple_call(statement) ? gimple_lineno(statement) : 0;
  bool has_text = false, has_line = false;
  for (unsigned i = 1; i < gimple_num_ops(statement); i++) {
    tree operand = gimple_op(statement, i);
    const char *text = operand && TREE_CODE(operand) == ADDR_EXPR &&
                               TREE_CODE(TREE_OPERAND(operand, 0)) == STRING_CST
                           ? c_getstr(operand)
                           : nullptr;
    if (text && is_complaint(text))
      return true;
    has_text |= text != nullptr;
    has_line |= operand && line >= least_telling_line && tree_fits_shwi_p(operand) &&
                tree_to_shwi(operand) == line;
  }
  return has_line && (has_text || line >= 10 * least_telling_line);
}

// A complaint may note a code or a message, but an arm that fills an array is there for that.
bool is_work(gimple *statement) {
  if (!gimple_assign_single_p(statement) || !gimple_store_p(statement) ||
      gimple_clobber_p(statement))
    return false;
  tree place = gimple_assign_lhs(statement);
  return !auto_var_p(get_base_address(place)) &&
         TREE_CODE(gimple_assign_rhs1(statement)) == SSA_NAME &&
         (FLOAT_TYPE_P(TREE_TYPE(place)) || TREE_CODE(place) == ARRAY_REF ||
          TREE_CODE(place) == MEM_REF);
}

// The blocks that only ARM leads to, if they are few. The first ones are sure to run.
std::vector<basic_block> blocks_on(edge arm, size_t &sure) {
  std::vector<basic_block> blocks = {arm->dest};
  sure = 1;
  for (size_t next = 0; next < blocks.size(); next++) {
    if (blocks.size() > max_arm_blocks)
      return {};
    std::vector<basic_block> onward;
    for (edge out : blocks[next]->succs)
      if (!(out->flags & EDGE_COMPLEX))
        onward.push_back(out->dest);
    for (basic_block block : onward) {
      if (is_loop_header(block))
        return {};
      bool is_private = block->index != EXIT_BLOCK && !has(blocks, block);
      for (edge incoming : block->preds)
        is_private &= has(blocks, incoming->src);
      if (!is_private)
        continue;
      sure += onward.size() == 1 && sure == next + 1 && sure == blocks.size() ? 1 : 0;
      blocks.push_back(block);
    }
  }
  return blocks;
}

// Whether BRANCH is where a loop decides to go round again.
bool controls_loop(basic_block branch) {
  Loop *around = branch->loop_father;
  return loop_outer(around) && loop_exits_from_bb_p(around, branch) &&
         (branch == around->latch || find_edge(branch, around->header) ||
          (around->latch && find_edge(branch, around->latch) && does_nothing(around->latch)) ||
          branch == around->header);
}

// Several branches may share an arm, as in `if (i < 0 || i >= n)`. Code that control also falls
// into is no arm.
bool is_arm(basic_block block) {
  for (edge incoming : block->preds)
    if (!final_branch(incoming->src) || !incoming->src->loop_father || controls_loop(incoming->src))
      return false;
  return true;
}

} // namespace

gimple *complaint_on(edge arm) {
  if (!is_arm(arm->dest))
    return nullptr;
  size_t sure;
  std::vector<basic_block> blocks = blocks_on(arm, sure);
  gimple *complaint = nullptr;
  for (size_t i = 0; i < blocks.size() && (complaint || i < sure); i++)
    for (auto it = gsi_start_nondebug_bb(blocks[i]); !gsi_end_p(it); gsi_next_nondebug(&it)) {
      if (is_work(gsi_stmt(it)))
        return nullptr;
      if (!complaint && complains(gsi_stmt(it)))
        complaint = gsi_stmt(it);
    }
  return complaint;
}

} // namespace sidecheck
