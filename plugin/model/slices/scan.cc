// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/scan.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/cfg/tail-calls.h"
#include "model/effects/effects.h"
#include "model/memory/dereferenceability.h"
#include "model/values/induction.h"
#include "model/values/rounding.h"
#include "support/containers.h"

#include "internal-fn.h"

namespace sidecheck {
namespace {

constexpr const char *cannot_compute = "it depends on something that the helper cannot compute";

bool fits_word(tree type) {
  return is_plain_scalar(type) && int_size_in_bytes(type) <= 8;
}

void add_once(tree item, std::vector<tree> &items) {
  if (!has(items, item))
    items.push_back(item);
}

// The blocks that run in every iteration cut the body into segments. The slice has either all of a
// segment's branches or none, which spares it a control-dependence analysis.
class Slicer {
public:
  Slicer(const Scope &scope, Values &values) : scope_(scope), values_(values) {
    Loop *nest = scope.nest();
    for (basic_block block : scope.blocks()) {
      if (block->loop_father == nest && dominated_by_p(CDI_DOMINATORS, nest->latch, block))
        segments_.emplace_back();
      segments_.back().blocks.push_back(block);
      segment_of_[block] = segments_.size() - 1;
    }
  }

  Scan run(const std::vector<Check> &checks) {
    if (sanitizes_memory())
      scan_.obstacle = "a sanitizer would report the helper's reads out of turn";
    for (const Check &check : checks) {
      if (!scan_.obstacle && (check.is_part_of_work() || !has_condition(check)))
        scan_.obstacle = "its loop holds a check that the helper cannot make";
      need(check.statement);
      if (check.is_branch() && flow_bb_inside_loop_p(scope_.nest(), check.failure->dest))
        scan_.stops.push_back(check.failure);
    }
    for (basic_block block : scope_.blocks())
      add_exits_and_fences(block);
    while (!pending_.empty() && !scan_.obstacle) {
      gimple *statement = pending_.back();
      pending_.pop_back();
      follow(statement);
    }
    for (size_t i = 0; i < segments_.size(); i++) {
      const std::vector<basic_block> &blocks = segments_[i].blocks;
      bool is_skipped = !segments_[i].is_needed && i + 1 < segments_.size();
      scan_.blocks.insert(scan_.blocks.end(), blocks.begin(),
                          is_skipped ? blocks.begin() + 1 : blocks.end());
      if (is_skipped)
        scan_.shortcuts.push_back({blocks.front(), segments_[i + 1].blocks.front()});
    }
    return std::move(scan_);
  }

private:
  struct Segment {
    std::vector<basic_block> blocks;
    bool is_needed = false;
  };

  void add_exits_and_fences(basic_block block) {
    for (gimple *statement : statements_in(block))
      if (Effects effects = effects_of(statement);
          scan_.statements.count(statement) == 0 &&
          (effects.is_fence || effects.may_not_return || effects.may_free))
        scan_.obstacle = "its loop holds a call or another fence";
    for (edge out : block->succs)
      if (loop_exit_edge_p(scope_.nest(), out)) {
        scan_.stops.push_back(out);
        if (final_branch(block) && scope_.contains(other_successor(out)->dest))
          need(final_branch(block));
        else
          scan_.obstacle = "its loop has an exit that the helper cannot follow";
      }
  }

  void need(gimple *statement) {
    if (scan_.statements.insert(statement).second)
      pending_.push_back(statement);
  }

  void need_branches_of(basic_block member) {
    Segment &segment = segments_[segment_of_.at(member)];
    if (std::exchange(segment.is_needed, true))
      return;
    for (basic_block block : segment.blocks)
      if (EDGE_COUNT(block->succs) > 1)
        need(last_statement(block));
  }

  void follow(gimple *statement) {
    basic_block block = gimple_bb(statement);
    if (is_ctrl_stmt(statement) || segments_[segment_of_.at(block)].blocks.front() != block)
      need_branches_of(block);
    if (auto *phi = dyn_cast<gphi *>(statement)) {
      if (block == scope_.nest()->header)
        return add_induction(phi);
      for (edge incoming : block->preds)
        if (scope_.contains(incoming->src)) {
          need_branches_of(incoming->src);
          add_operands(PHI_ARG_DEF_FROM_EDGE(phi, incoming));
        }
      return;
    }
    if (!is_ctrl_stmt(statement) && !is_sanitizer_report(statement) &&
        (!gimple_get_lhs(statement) || !repeatable_inputs(gimple_get_lhs(statement))))
      scan_.obstacle = cannot_compute;
    if (gimple_assign_load_p(statement)) {
      scan_.loads.push_back(statement);
      // A segment register belongs to its thread.
      if (!ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(gimple_assign_rhs1(statement)))))
        scan_.obstacle = cannot_compute;
    }
    for (unsigned i = gimple_get_lhs(statement) ? 1 : 0; i < gimple_num_ops(statement); i++)
      add_operands(gimple_op(statement, i));
  }

  void add_induction(gphi *phi) {
    tree result = gimple_phi_result(phi);
    auto step = is_modelled(TREE_TYPE(result)) ? increment_of(phi, values_) : std::nullopt;
    bool is_affine = step && step->is_fixed();
    for (AtomId id : is_affine ? step->fixed.atoms() : Monomial())
      is_affine &= scope_.is_at_hand(values_.atom(id).expression) &&
                   !scope_.contains(defining_block(values_.atom(id).expression));
    if (!is_affine) {
      scan_.obstacle = "it depends on a value that each iteration hands to the next";
      return;
    }
    scan_.inductions.push_back({phi, step->fixed});
    add_operands(PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(scope_.nest())));
  }

  void add_operands(tree operand) {
    auto visit = [](tree *node, int *walk_subtrees, void *data) -> tree {
      static_cast<Slicer *>(data)->add_operand(*node);
      *walk_subtrees = !TYPE_P(*node);
      return NULL_TREE;
    };
    walk_tree(&operand, +visit, this, nullptr);
  }

  void add_operand(tree operand) {
    if (TREE_CODE(operand) == SSA_NAME && scope_.contains(defining_block(operand))) {
      need(SSA_NAME_DEF_STMT(operand));
    } else if (TREE_CODE(operand) == SSA_NAME) {
      add_once(operand, scan_.live_ins);
      if (!fits_word(TREE_TYPE(operand)) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(operand))
        scan_.obstacle = cannot_compute;
    } else if (DECL_P(operand) && is_frame_or_thread_bound(operand)) {
      add_once(operand, scan_.variables);
      if (!may_be_aliased(operand) || !is_gimple_min_invariant(build_fold_addr_expr(operand)) ||
          would_lose_tail_calls(operand))
        scan_.obstacle = "it reads a local variable that the helper cannot reach";
    } else if (VAR_P(operand) && DECL_HARD_REGISTER(operand)) {
      scan_.obstacle = cannot_compute;
    }
  }

  const Scope &scope_;
  Values &values_;
  std::vector<Segment> segments_;
  std::unordered_map<basic_block, size_t> segment_of_;
  std::vector<gimple *> pending_;
  Scan scan_;
};

} // namespace

Scan scan_of(const Scope &scope, const std::vector<Check> &checks, Values &values) {
  return Slicer(scope, values).run(checks);
}

bool only_decides(const Scan &scan, gimple *load) {
  std::vector<gimple *> derived = {load};
  for (size_t next = 0; next < derived.size(); next++) {
    for (gimple *user : users_of(gimple_assign_lhs(derived[next]))) {
      bool stops = is_a<gcond *>(user)
                       ? std::any_of(scan.stops.begin(), scan.stops.end(),
                                     [&](edge stop) { return stop->src == gimple_bb(user); })
                       : is_sanitizer_report(user);
      if (stops || scan.statements.count(user) == 0)
        continue;
      if (!is_gimple_assign(user) || gimple_vuse(user) || effects_of(user).may_fault)
        return false;
      if (!has(derived, user))
        derived.push_back(user);
    }
  }
  return true;
}

bool may_round_differently(const Scope &scope) {
  for (basic_block block : scope.blocks())
    for (gimple *statement : statements_in(block))
      if (rounding_of(statement) != Rounding::unique)
        return true;
  return false;
}

} // namespace sidecheck
