// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/region.h"

#include "model/memory/accesses.h"
#include "support/containers.h"

namespace sidecheck::behind {
namespace {

constexpr int max_heads = 48;
constexpr size_t max_blocks = 500;

// Grows a region from one head, a block at a time, until it holds the check and has one way on.
class RegionBuilder {
public:
  enum class Result {
    closed,
    open,   // Paths leave in several directions; a region from a higher head may close.
    barred, // No higher head will do either.
  };

  RegionBuilder(const FunctionInfo &info, const std::unordered_set<const gimple *> &taken,
                basic_block head)
      : info_(info), taken_(taken) {
    region_.head = head;
    gimple *last = last_statement(head);
    if (last && (is_a<gcond *>(last) || is_a<gswitch *>(last)))
      region_.leader = last;
    else
      is_plain_head_ = single_succ_p(head) && !(last && stmt_ends_bb_p(last));
  }

  Result run(basic_block goal);
  const Region &region() const { return region_; }
  Obstacle obstacle() const { return obstacle_; }

private:
  bool holds(basic_block block) const { return members_.count(block) != 0; }
  bool is_ready(basic_block block) const;
  bool admits(gimple *statement);
  void add(basic_block block);
  bool is_closed() const;

  const FunctionInfo &info_;
  const std::unordered_set<const gimple *> &taken_;
  Region region_;
  bool is_plain_head_ = false;
  std::unordered_set<basic_block> members_;
  std::vector<edge> frontier_;
  int open_back_edges_ = 0;
  bool leaves_by_back_edge_ = false;
  Obstacle obstacle_;
};

bool is_back_edge(edge link) {
  return dominated_by_p(CDI_DOMINATORS, link->src, link->dest);
}

bool RegionBuilder::is_ready(basic_block block) const {
  if (block == EXIT_BLOCK_PTR_FOR_FN(cfun))
    return false;
  for (edge incoming : block->preds)
    if (!holds(incoming->src) && !is_back_edge(incoming))
      return false;
  return true;
}

bool RegionBuilder::admits(gimple *statement) {
  obstacle_ = obstacle_in(statement, info_.effects(statement));
  return !obstacle_ && taken_.count(statement) == 0 && info_.spend(1);
}

void RegionBuilder::add(basic_block block) {
  members_.insert(block);
  if (block != region_.head) {
    region_.blocks.push_back(block);
    for (edge incoming : block->preds)
      open_back_edges_ += is_back_edge(incoming) ? 1 : 0;
  }
  erase_if(frontier_, [&](edge link) { return link->dest == block; });
  for (edge onward : block->succs) {
    // A call that is no fence does not throw, even if GCC could not tell.
    if ((onward->flags & EDGE_EH) || info_.is_failure(onward))
      continue;
    if (!is_back_edge(onward))
      frontier_.push_back(onward);
    else if (holds(onward->dest) && onward->dest != region_.head)
      open_back_edges_--;
    else
      leaves_by_back_edge_ = true;
  }
}

// Whether all paths meet in one block, which cannot tell by which one it was reached.
bool RegionBuilder::is_closed() const {
  if (open_back_edges_ != 0 || frontier_.empty())
    return false;
  edge first = frontier_.front();
  for (edge other : frontier_) {
    if (other->dest != first->dest)
      return false;
    for (auto it = gsi_start_phis(first->dest); !gsi_end_p(it); gsi_next(&it))
      if (!virtual_operand_p(gimple_phi_result(it.phi())) &&
          !operand_equal_p(PHI_ARG_DEF_FROM_EDGE(it.phi(), first),
                           PHI_ARG_DEF_FROM_EDGE(it.phi(), other)))
        return false;
  }
  return true;
}

RegionBuilder::Result RegionBuilder::run(basic_block goal) {
  if (region_.leader ? !admits(region_.leader) : !is_plain_head_)
    return region_.leader ? Result::barred : Result::open;
  add(region_.head);
  while (!leaves_by_back_edge_) {
    if (holds(goal) && is_closed()) {
      region_.exits = frontier_;
      return Result::closed;
    }
    // Dead ends and the deepest loops go first, so that the continuation is left until last.
    auto urgency = [](basic_block block) {
      return std::pair(EDGE_COUNT(block->succs) == 0, bb_loop_depth(block));
    };
    basic_block next = nullptr;
    for (edge link : frontier_)
      if (is_ready(link->dest) && (!next || urgency(link->dest) > urgency(next)))
        next = link->dest;
    if (!next)
      break;
    bool is_admitted = region_.blocks.size() < max_blocks && info_.spend(frontier_.size());
    for_each_statement(next,
                       [&](gimple *statement) { is_admitted = is_admitted && admits(statement); });
    if (!is_admitted)
      return holds(goal) && !flow_bb_inside_loop_p(region_.head->loop_father, next)
                 ? Result::open
                 : Result::barred;
    add(next);
  }
  return Result::open;
}

} // namespace

bool Region::always_runs(basic_block block) const {
  return std::all_of(exits.begin(), exits.end(),
                     [&](edge exit) { return dominated_by_p(CDI_DOMINATORS, exit->src, block); });
}

Obstacle obstacle_in(gimple *statement, const Effects &effects) {
  if (effects.is_fence)
    return {Obstacle::Cause::effect, statement};
  if (effects.is_thread_bound)
    return {Obstacle::Cause::thread_bound, statement};
  for (const Access &write : writes_of(statement))
    for (tree origin : origins_of(write))
      if (!is_local_variable(origin))
        return {Obstacle::Cause::store, statement};
  return {};
}

Regions regions_around(const FunctionInfo &info, const Check &check,
                       const std::unordered_set<const gimple *> &taken) {
  Regions regions;
  if (!check.is_branch())
    regions.candidates.push_back({check.block(), check.statement, {}, {}});
  basic_block head =
      check.is_branch() ? check.block() : get_immediate_dominator(CDI_DOMINATORS, check.block());
  for (int tried = 0; tried < max_heads && head != ENTRY_BLOCK_PTR_FOR_FN(cfun); tried++) {
    RegionBuilder builder(info, taken, head);
    RegionBuilder::Result result = builder.run(check.block());
    if (result == RegionBuilder::Result::barred) {
      regions.obstacle = builder.obstacle();
      break;
    }
    if (result == RegionBuilder::Result::closed)
      regions.candidates.push_back(builder.region());
    head = get_immediate_dominator(CDI_DOMINATORS, head);
  }
  return regions;
}

} // namespace sidecheck::behind
