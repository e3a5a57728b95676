// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/sinking.h"

#include "model/cfg/operands.h"
#include "model/memory/aliasing.h"

namespace sidecheck::behind {
namespace {

struct LaterFirst {
  bool operator()(const gimple *a, const gimple *b) const { return gimple_uid(a) > gimple_uid(b); }
};

// What lies between STATEMENT and the region, if that is a straight line of no great length.
std::optional<std::vector<gimple *>> statements_after(gimple *statement, const Region &region) {
  constexpr size_t longest = 200;
  std::vector<gimple *> between;
  for (basic_block block = region.head; between.size() < longest; block = single_pred(block)) {
    for_each_statement(block, [&](gimple *other) {
      if (gimple_uid(other) > gimple_uid(statement) &&
          !(region.leader && gimple_uid(other) >= gimple_uid(region.leader)))
        between.push_back(other);
    });
    if (block == gimple_bb(statement))
      return between;
    if (!single_pred_p(block))
      break;
  }
  return std::nullopt;
}

bool overlaps(const std::vector<Access> &writes, const std::vector<Access> &reads) {
  for (const Access &write : writes)
    for (const Access &read : reads)
      if (may_disturb(write, read))
        return true;
  return false;
}

// Whether STATEMENT does the same at the region's start. If so, adds to CLOBBERS the clobbers that
// must move with it: a temporary dies right after the call that takes it.
bool may_sink(const FunctionInfo &info, gimple *statement, const Region &region,
              const RegionStatements &statements, std::vector<gimple *> &clobbers) {
  Effects effects = info.effects(statement);
  std::vector<Access> touched = reads_of(statement), written = writes_of(statement);
  touched.insert(touched.end(), written.begin(), written.end());
  if (touched.empty() && mentions_in(statement).empty() && !effects.may_fail &&
      !effects.sets_errno && !flag_rounding_math)
    return true;
  std::optional<std::vector<gimple *>> between = statements_after(statement, region);
  if (!between)
    return false;
  for (gimple *other : *between) {
    if (statements.holds(other))
      continue;
    Effects crossed = info.effects(other);
    // A nested check must neither be skipped, nor fail out of turn, nor follow what it protects.
    bool must_follow =
        is_gimple_assign(other) ? crossed.may_fault : is_ctrl_stmt(other) || is_gimple_call(other);
    if (crossed.is_fence || (effects.may_fail && must_follow) || overlaps(written, reads_of(other)))
      return false;
    if (!overlaps(writes_of(other), touched))
      continue;
    if (!gimple_clobber_p(other) || !is_local_variable(gimple_assign_lhs(other)))
      return false;
    clobbers.push_back(other);
  }
  return true;
}

} // namespace

RegionStatements::RegionStatements(const FunctionInfo &info, const Region &region) {
  std::unordered_set<basic_block> blocks(region.blocks.begin(), region.blocks.end());
  if (region.leader)
    interior_.push_back(region.leader);
  for (basic_block block : region.blocks)
    for_each_statement(block, [&](gimple *statement) { interior_.push_back(statement); });
  statements_.insert(interior_.begin(), interior_.end());

  // What follows the region may look like a failure path, if it makes a cold call or ends in
  // `exit`.
  basic_block continuation = region.is_single_call() ? nullptr : region.exits.front()->dest;
  std::vector<basic_block> candidates;
  for (gimple *statement : interior_)
    if (const Check *check = info.check_at(statement); check && check->is_branch())
      candidates.push_back(check->failure->dest);
  while (!candidates.empty()) {
    basic_block block = candidates.back();
    candidates.pop_back();
    bool is_own = blocks.count(block) == 0 && block != continuation;
    for (edge incoming : block->preds)
      is_own &= blocks.count(incoming->src) != 0 ||
                (incoming->src == region.head && !region.is_single_call());
    if (!is_own)
      continue;
    blocks.insert(block);
    for_each_statement(block, [&](gimple *statement) { failure_statements_.push_back(statement); });
    for (edge onward : block->succs)
      if (!(onward->flags & EDGE_COMPLEX))
        candidates.push_back(onward->dest);
  }
  statements_.insert(failure_statements_.begin(), failure_statements_.end());
}

bool RegionStatements::holds_uses_of(tree name) const {
  for (gimple *user : users_of(name))
    if (!holds(user))
      return false;
  return true;
}

std::vector<gimple *> find_sinkable(const FunctionInfo &info, const Region &region,
                                    const StatementSet &taken, RegionStatements &statements,
                                    Obstacle &obstacle) {
  // A definition is looked at after all of its uses.
  std::set<gimple *, LaterFirst> candidates, sunk;
  auto consider_operands = [&](gimple *statement) {
    for (tree name : operands_of(statement))
      if (gimple *definition = SSA_NAME_DEF_STMT(name);
          !statements.holds(definition) &&
          (is_gimple_call(definition) ||
           (is_gimple_assign(definition) && !gimple_vuse(definition))))
        candidates.insert(definition);
  };
  for (gimple *statement : statements.interior())
    consider_operands(statement);
  for (gimple *statement : statements.failure_statements())
    consider_operands(statement);

  while (!candidates.empty() && info.spend(1)) {
    gimple *statement = candidates.extract(candidates.begin()).value();
    if (taken.count(statement) != 0 ||
        gimple_bb(statement)->loop_father != region.head->loop_father ||
        !statements.holds_uses_of(result_of(statement)))
      continue;
    if (Obstacle found = obstacle_in(statement, info.effects(statement))) {
      obstacle = found;
      continue;
    }
    std::vector<gimple *> moving = {statement};
    if (stmt_ends_bb_p(statement) || !may_sink(info, statement, region, statements, moving) ||
        std::any_of(moving.begin(), moving.end(), [&](gimple *s) { return taken.count(s) != 0; }))
      continue;
    for (gimple *member : moving) {
      statements.add(member);
      sunk.insert(member);
    }
    consider_operands(statement);
  }
  return {sunk.rbegin(), sunk.rend()};
}

} // namespace sidecheck::behind
