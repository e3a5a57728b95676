// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/behind/site.h"

#include "emit/blocks.h"

namespace sidecheck::behind {
namespace {

// Leaves one way out of the region, through an empty block.
basic_block merge_exits(const Region &region) {
  if (region.is_single_call())
    return split_edge(split_block(gimple_bb(region.leader), region.leader));
  // The edge into a loop may be the place of a join or an early job, so it must follow the merge.
  basic_block last = region.exits.front()->src;
  basic_block merge = single_succ_p(last) ? split_block(last, gsi_stmt(gsi_last_bb(last)))->dest
                                          : split_edge(region.exits.front());
  for (size_t i = 1; i < region.exits.size(); i++) {
    merge->count += region.exits[i]->count();
    redirect_edge_var_map_clear(redirect_edge_and_branch(region.exits[i], merge));
  }
  return merge;
}

// Sends LINK to GIVE_UP unless REPORT is set.
void take_only_to_report(edge link, tree report, basic_block give_up) {
  basic_block onward;
  Code code = Code::on_edge(link, onward);
  code.jump_if(EQ_EXPR, report, integer_zero_node, give_up, 50);
  code.jump(onward);
}

} // namespace

void repeat(Code &code, gimple *assignment) {
  gimple *copy = gimple_copy(assignment);
  code.add(copy);
  create_new_def_for(result_of(assignment), copy, gimple_assign_lhs_ptr(copy));
}

Site::Site(const Predicate &predicate)
    : predicate_(predicate), count_(predicate.region.head->count) {
  const Region &region = predicate.region;
  merge_ = merge_exits(region);
  edge split = region.leader ? split_before(region.leader)
                             : split_block(region.head, gsi_stmt(gsi_last_bb(region.head)));
  entry_ = split->dest;
  for (auto it = predicate.sunk.rbegin(); it != predicate.sunk.rend(); ++it) {
    gimple_stmt_iterator from = gsi_for_stmt(*it), to = gsi_after_labels(entry_);
    gsi_move_before(&from, &to);
  }
  blocks_.push_back(entry_);
  blocks_.insert(blocks_.end(), region.blocks.begin(), region.blocks.end());
  forget_debug_uses();
}

void Site::forget_debug_uses() const {
  const std::unordered_set<basic_block> inside(blocks_.begin(), blocks_.end());
  std::vector<gimple *> binds;
  for (gimple *statement : predicate_.body) {
    tree name = result_of(statement);
    if (!name)
      continue;
    imm_use_iterator it;
    use_operand_p use;
    FOR_EACH_IMM_USE_FAST (use, it, name)
      if (gimple_debug_bind_p(USE_STMT(use)) && inside.count(gimple_bb(USE_STMT(use))) == 0)
        binds.push_back(USE_STMT(use));
  }
  for (gimple *bind : binds) {
    gimple_debug_bind_reset_value(bind);
    update_stmt(bind);
  }
}

Code Site::begin_sending() {
  // The site of an earlier sanitizer's call may since have split the head.
  basic_block top = single_pred(entry_);
  remove_edge(single_pred_edge(entry_));
  entry_->count = profile_count::zero();
  return Code(top);
}

void Site::run_prefix(Code &code, basic_block refused) const {
  for (gimple *statement : predicate_.retained) {
    auto kept = std::find_if(predicate_.kept_checks.begin(), predicate_.kept_checks.end(),
                             [&](const Check &check) { return check.statement == statement; });
    if (kept == predicate_.kept_checks.end())
      repeat(code, statement);
    else
      code.jump_if(as_a<gcond *>(gimple_copy(statement)),
                   (kept->failure->flags & EDGE_TRUE_VALUE) != 0, refused,
                   kept->failure->probability);
  }
}

void Site::end_sending(Code &code) const {
  fall_into(code.block(), merge_);
}

void Site::scale_counts() {
  profile_probability share = entry_->count.probability_in(count_);
  for (basic_block block : blocks_)
    if (block != entry_)
      block->count = block->count.apply_probability(share);
}

void Site::copy_slice(Code &code, BlockCopier &copier, OnFailure on_failure) const {
  for (gimple *statement : predicate_.recomputed)
    copier.copy_alone(statement, code.block());
  basic_block passed = code.new_label();
  passed->count = code.block()->count;
  std::vector<basic_block> blocks = blocks_;
  if (on_failure.report)
    blocks.insert(blocks.end(), predicate_.failure_blocks.begin(), predicate_.failure_blocks.end());
  for (edge exit : merge_->preds)
    copier.redirect(exit, passed);
  for (const Check &kept : predicate_.kept_checks)
    copier.redirect(kept.failure, nullptr);
  for (const Check &check : predicate_.checks)
    if (check.is_branch() && !on_failure.report)
      copier.redirect(check.failure, on_failure.give_up);
  copier.enter(code.block(), entry_);
  copier.copy(blocks, [&](gimple *statement) { return predicate_.slice.count(statement) != 0; });
  for (const Check &check : predicate_.checks)
    if (check.is_branch() && on_failure.report)
      take_only_to_report(copier.copy_of(check.failure), on_failure.report, on_failure.give_up);
  code.resume(passed);
}

} // namespace sidecheck::behind
