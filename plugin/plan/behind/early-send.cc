// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/behind/early-send.h"

#include "model/memory/aliasing.h"
#include "model/slices/cycles.h"

namespace sidecheck::behind {
namespace {

constexpr size_t max_repeated = 32;

std::vector<tree> names_in(tree expression) {
  std::vector<tree> names;
  auto visit = [](tree *node, int *, void *found) {
    if (TREE_CODE(*node) == SSA_NAME)
      static_cast<std::vector<tree> *>(found)->push_back(*node);
    return NULL_TREE;
  };
  walk_tree_without_duplicates(&expression, visit, &names);
  return names;
}

// Goes up through the dominators that run exactly as often as the check, and the blocks between
// them.
class BackwardSearch {
public:
  BackwardSearch(const FunctionInfo &info, Interference &interference, const Predicate &predicate,
                 const JobInputs &inputs, const std::unordered_set<const void *> &barred);

  std::optional<EarlySend> run();

private:
  void need_inputs_of(gimple *statement);
  bool need(tree expression);
  bool is_needed(gimple *statement) const { return needed_.count(result_of(statement)) != 0; }
  bool add_test(const Access &write, size_t read);
  bool spares_inputs(gimple *statement);
  bool may_cross(gimple *statement);
  bool search_block(basic_block block);
  std::optional<std::vector<basic_block>> blocks_between(basic_block top, basic_block bottom) const;
  bool cross_blocks(basic_block top, basic_block bottom);
  void note_best(gimple *before, edge on_edge);

  const FunctionInfo &info_;
  Interference &interference_;
  const Predicate &predicate_;
  const JobInputs &inputs_;
  const std::unordered_set<const void *> &barred_;
  const StatementSet body_;
  std::unordered_set<tree> needed_;
  std::vector<Access> fixed_reads_; // These are made before any overlap test.
  StatementSet crossed_;
  EarlySend trial_;
  std::optional<EarlySend> best_;
};

BackwardSearch::BackwardSearch(const FunctionInfo &info, Interference &interference,
                               const Predicate &predicate, const JobInputs &inputs,
                               const std::unordered_set<const void *> &barred)
    : info_(info), interference_(interference), predicate_(predicate), inputs_(inputs),
      barred_(barred), body_(predicate.body.begin(), predicate.body.end()),
      needed_(predicate.operands.begin(), predicate.operands.end()), fixed_reads_(inputs.copied) {
  for (gimple *statement : predicate.retained)
    need_inputs_of(statement);
  for (tree expression : inputs.expressions)
    need(expression);
}

void BackwardSearch::need_inputs_of(gimple *statement) {
  for (tree name : operands_of(statement))
    needed_.insert(name);
  for (const Access &read : reads_of(statement))
    fixed_reads_.push_back(read);
}

// Notes that EXPRESSION must be available. Returns false if the search has already passed one of
// its definitions.
bool BackwardSearch::need(tree expression) {
  for (tree name : names_in(expression))
    if (needed_.insert(name).second && crossed_.count(SSA_NAME_DEF_STMT(name)) != 0)
      return false;
  return true;
}

bool BackwardSearch::add_test(const Access &write, size_t read) {
  const std::optional<AddressRange> &range = inputs_.reads[read].range;
  if (!inputs_.may_test_overlap || !range || trial_.tests.size() == max_overlap_tests ||
      gimple_clobber_p(write.statement))
    return false;
  Loop *nest = predicate_.region.outermost_loop(gimple_bb(write.statement));
  std::optional<AddressRange> written = nest ? range_of(write, info_.bounds_on_entry_to(nest))
                                             : range_of(write, Availability::in_place());
  if (!written || !is_worth_testing(write, *written, inputs_.reads[read]))
    return false;
  trial_.tests.push_back({read, *written});
  return need(written->low) && need(written->high) && need(range->low) && need(range->high);
}

bool BackwardSearch::spares_inputs(gimple *statement) {
  for (const Mention &mention : mentions_in(statement))
    if (mention.use != Mention::Use::read && predicate_.has_private(mention.variable))
      return false;
  for (const Access &write : writes_of(statement)) {
    if (!info_.spend(fixed_reads_.size() + inputs_.reads.size()))
      return false;
    for (const Access &read : fixed_reads_)
      if (may_feed(write, read))
        return false;
    for (size_t i = 0; i < inputs_.reads.size(); i++)
      if (interference_.must_follow(predicate_, inputs_.reads[i].access, write) &&
          !add_test(write, i))
        return false;
  }
  return true;
}

bool BackwardSearch::may_cross(gimple *statement) {
  Effects effects = info_.effects(statement);
  return info_.spend(1) && !effects.is_fence && !effects.may_fail && !info_.check_at(statement) &&
         barred_.count(statement) == 0 && spares_inputs(statement);
}

void BackwardSearch::note_best(gimple *before, edge on_edge) {
  best_ = trial_;
  best_->before = before;
  best_->on_edge = on_edge;
}

// Returns whether the job can be sent before all of BLOCK.
bool BackwardSearch::search_block(basic_block block) {
  std::vector<gimple *> statements;
  for_each_statement(block, [&](gimple *statement) { statements.push_back(statement); });
  // A sanitizer's call is a leader in the middle of its block.
  statements.erase(std::find(statements.begin(), statements.end(), predicate_.region.leader),
                   statements.end());
  for (auto it = statements.rbegin(); it != statements.rend(); ++it) {
    gimple *statement = *it;
    if (body_.count(statement) != 0)
      continue;
    crossed_.insert(statement);
    if (!may_cross(statement))
      return false;
    if (is_needed(statement)) {
      if (!is_gimple_assign(statement) || trial_.repeated.size() == max_repeated)
        return false;
      trial_.repeated.insert(trial_.repeated.begin(), statement);
      need_inputs_of(statement);
    } else if (cycles(statement) > 0) {
      trial_.cycles += cycles(statement);
      note_best(statement, nullptr);
    }
  }
  return true;
}

// The blocks between TOP and BOTTOM, which it dominates. Returns nothing if a path from TOP can
// miss BOTTOM.
std::optional<std::vector<basic_block>> BackwardSearch::blocks_between(basic_block top,
                                                                       basic_block bottom) const {
  std::vector<basic_block> blocks = {bottom};
  std::unordered_set<basic_block> seen = {bottom};
  for (size_t next = 0; next < blocks.size(); next++)
    for (edge incoming : blocks[next]->preds) {
      if (incoming->src == bottom || !info_.spend(1))
        return std::nullopt;
      if (incoming->src != top && seen.insert(incoming->src).second)
        blocks.push_back(incoming->src);
    }
  blocks.front() = top;
  for (basic_block block : blocks)
    for (edge onward : block->succs)
      if (seen.count(onward->dest) == 0 || (onward->flags & EDGE_COMPLEX) ||
          barred_.count(onward) != 0)
        return std::nullopt;
  blocks.erase(blocks.begin());
  return blocks;
}

bool BackwardSearch::cross_blocks(basic_block top, basic_block bottom) {
  std::optional<std::vector<basic_block>> blocks = blocks_between(top, bottom);
  if (!blocks)
    return false;
  std::vector<gimple *> statements;
  for (basic_block block : *blocks)
    for_each_statement(block, [&](gimple *statement) { statements.push_back(statement); });
  crossed_.insert(statements.begin(), statements.end());
  double runs = std::max(info_.runs(bottom), 1e-9);
  for (gimple *statement : statements) {
    if (is_needed(statement) || !may_cross(statement))
      return false;
    trial_.cycles += cycles(statement) * info_.runs(gimple_bb(statement)) / runs;
  }
  if (!statements.empty() && single_succ_p(top))
    note_best(nullptr, single_succ_edge(top));
  return true;
}

std::optional<EarlySend> BackwardSearch::run() {
  basic_block block = predicate_.region.head;
  class loop *loop = block->loop_father;
  while (search_block(block) && block != loop->header) {
    basic_block top = get_immediate_dominator(CDI_DOMINATORS, block);
    while (flow_loop_nested_p(loop, top->loop_father))
      top = get_immediate_dominator(CDI_DOMINATORS, top);
    if (top == ENTRY_BLOCK_PTR_FOR_FN(cfun) || !cross_blocks(top, block))
      break;
    block = top;
  }
  return best_;
}

} // namespace

std::optional<EarlySend> early_send_for(const FunctionInfo &info, Interference &interference,
                                        const Predicate &predicate, const JobInputs &inputs,
                                        const std::unordered_set<const void *> &barred) {
  // A check within a callee or a sanitizer's call cannot be kept from reporting.
  auto reports = [&](gimple *statement) { return info.effects(statement).may_fail; };
  if (std::any_of(predicate.body.begin(), predicate.body.end(), reports))
    return std::nullopt;
  return BackwardSearch(info, interference, predicate, inputs, barred).run();
}

} // namespace sidecheck::behind
