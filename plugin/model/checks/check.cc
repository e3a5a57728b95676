// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/checks/check.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/checks/evidence.h"
#include "model/effects/effects.h"
#include "model/values/arithmetic.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

// Tells which blocks lead nowhere but to a handler.
class FailurePaths {
public:
  FailurePaths(function *fun, const std::vector<basic_block> &reverse_postorder,
               const Options &options)
      : handlers_(last_basic_block_for_fn(fun)) {
    for (auto block = reverse_postorder.rbegin(); block != reverse_postorder.rend(); ++block)
      handlers_[(*block)->index] = classify(*block, options);
    has_fatal_ = std::any_of(handlers_.begin(), handlers_.end(), [](const Handler &handler) {
      return handler.call && handler.outcome != Outcome::returns;
    });
  }

  bool has_fatal() const { return has_fatal_; }

  const Handler *at(basic_block block) const {
    return handlers_[block->index].call ? &handlers_[block->index] : nullptr;
  }

  // The handler that does not return, if every path from BLOCK ends in one.
  const Handler *fatal_at(basic_block block) const {
    const Handler *handler = at(block);
    return handler && handler->outcome != Outcome::returns ? handler : nullptr;
  }

private:
  Handler classify(basic_block block, const Options &options) const {
    Handler own;
    for (gimple *statement : statements_in(block))
      own = as_handler(statement, options).value_or(own);
    Handler fatal =
        own.call && own.outcome != Outcome::returns ? own : common_fatal_successor(block);
    if (!fatal.call)
      return own;
    for (auto it = gsi_start_bb(block); !gsi_end_p(it) && gsi_stmt(it) != fatal.call; gsi_next(&it))
      if (!is_named_handler(gsi_stmt(it), options)) {
        if (effects_of(gsi_stmt(it)).may_divert)
          fatal.outcome = Outcome::leaves;
      } else if (fatal.outcome == Outcome::exits) {
        fatal.outcome = Outcome::ends_process;
      }
    return fatal;
  }

  Handler common_fatal_successor(basic_block block) const {
    Handler common;
    edge successor;
    edge_iterator it;
    FOR_EACH_EDGE (successor, it, block->succs) {
      if (successor->flags & EDGE_EH)
        continue;
      const Handler *next = fatal_at(successor->dest);
      if (!next)
        return {};
      if (!common.call || next->outcome > common.outcome)
        common = *next;
    }
    return common;
  }

  std::vector<Handler> handlers_;
  bool has_fatal_;
};

std::optional<Check> as_branch_check(gcond *branch, const FailurePaths &paths) {
  basic_block block = gimple_bb(branch);
  edge first = EDGE_SUCC(block, 0), second = EDGE_SUCC(block, 1);
  auto make = [&](edge failure, const Handler &handler) {
    return Check{branch,       failure,      failure == first ? second : first,
                 handler.call, handler.kind, handler.outcome};
  };
  const Handler *first_fatal = paths.fatal_at(first->dest);
  const Handler *second_fatal = paths.fatal_at(second->dest);
  if (first_fatal && second_fatal)
    return std::nullopt;
  if (first_fatal || second_fatal)
    return first_fatal ? make(first, *first_fatal) : make(second, *second_fatal);
  for (edge failure : {first, second})
    if (const Handler *handler = paths.at(failure->dest)) {
      // The block in which both paths meet again may well hold a cold call.
      edge success = failure == first ? second : first;
      bool is_join = single_succ_p(success->dest) && single_succ(success->dest) == failure->dest;
      if (!is_join)
        return make(failure, *handler);
    }
  return std::nullopt;
}

// A failure path that goes round a loop on its way, as one that prints an array does.
struct LoopingPath {
  std::vector<basic_block> blocks; // Up to those that lead straight to the handler.
  const Handler *handler = nullptr;
};

// A loop that does so is work, whatever follows it.
bool stores_outside_frame(basic_block block) {
  for (gimple *statement : statements_in(block))
    if (gimple_store_p(statement) && !gimple_clobber_p(statement) &&
        !auto_var_p(get_base_address(gimple_get_lhs(statement))))
      return true;
  return false;
}

std::optional<LoopingPath> as_looping_path(edge way, const FailurePaths &paths) {
  constexpr size_t max_blocks = 12;
  LoopingPath path;
  path.blocks.reserve(2 * max_blocks);
  path.blocks.push_back(way->dest);
  for (size_t next = 0; next < path.blocks.size(); next++) {
    basic_block block = path.blocks[next];
    if (block == way->src || EDGE_COUNT(block->succs) == 0 || path.blocks.size() > max_blocks)
      return std::nullopt;
    for (edge out : block->succs) {
      const Handler *handler = paths.fatal_at(out->dest);
      if (handler && path.handler && handler->call != path.handler->call)
        return std::nullopt;
      if (handler)
        path.handler = handler;
      else if (!(out->flags & EDGE_EH) && !has(path.blocks, out->dest))
        path.blocks.push_back(out->dest);
    }
  }
  if (!path.handler || std::any_of(path.blocks.begin(), path.blocks.end(), stores_outside_frame))
    return std::nullopt;
  return path;
}

// Adds the blocks of the failure path to SKIPPED. Its loop may never end, so the handler is not
// sure to end the process.
std::optional<Check> as_looping_check(gcond *branch, const FailurePaths &paths,
                                      auto_bitmap &skipped) {
  edge first = EDGE_SUCC(gimple_bb(branch), 0), second = EDGE_SUCC(gimple_bb(branch), 1);
  if (!paths.has_fatal() || paths.at(gimple_bb(branch)))
    return std::nullopt;
  auto on_first = as_looping_path(first, paths), on_second = as_looping_path(second, paths);
  if (on_first.has_value() == on_second.has_value())
    return std::nullopt;
  const LoopingPath &path = on_first ? *on_first : *on_second;
  for (basic_block block : path.blocks)
    bitmap_set_bit(skipped, block->index);
  return Check{branch,
               on_first ? first : second,
               on_first ? second : first,
               path.handler->call,
               path.handler->kind,
               Outcome::leaves};
}

// The edge out of WAY's destination that the value of a PHI on WAY decides, if it does.
edge decided_by(edge way) {
  gcond *branch = final_branch(way->dest);
  tree tested = branch ? gimple_cond_lhs(branch) : NULL_TREE;
  while (tested && defining_block(tested) == way->dest &&
         gimple_assign_cast_p(SSA_NAME_DEF_STMT(tested)) && INTEGRAL_TYPE_P(TREE_TYPE(tested)) &&
         integer_zerop(gimple_cond_rhs(branch)))
    tested = gimple_assign_rhs1(SSA_NAME_DEF_STMT(tested));
  if (!tested || defining_block(tested) != way->dest || !is_a<gphi *>(SSA_NAME_DEF_STMT(tested)) ||
      is_loop_header(way->dest))
    return nullptr;
  tree value = PHI_ARG_DEF_FROM_EDGE(SSA_NAME_DEF_STMT(tested), way);
  tree outcome = is_gimple_min_invariant(value) &&
                         TREE_CODE(gimple_cond_rhs(branch)) == INTEGER_CST &&
                         is_whole(TREE_TYPE(value))
                     ? fold_binary(gimple_cond_code(branch), boolean_type_node,
                                   fold_convert(TREE_TYPE(gimple_cond_rhs(branch)), value),
                                   gimple_cond_rhs(branch))
                     : NULL_TREE;
  return outcome && TREE_CODE(outcome) == INTEGER_CST ? find_taken_edge(way->dest, outcome)
                                                      : nullptr;
}

// The check in the same loop that is bound to fail once control takes WAY, because the verdict
// travels there as a flag, a code or a pointer.
std::optional<Check> check_failed_by(edge way, const FailurePaths &paths) {
  Loop *around = way->src->loop_father;
  if (!around || !loop_outer(around))
    return std::nullopt;
  if (single_pred_p(way->dest) && single_succ_p(way->dest))
    way = single_succ_edge(way->dest);
  edge decided = way->dest->loop_father == around ? decided_by(way) : nullptr;
  std::optional<Check> check =
      decided ? as_branch_check(final_branch(decided->src), paths) : std::nullopt;
  if (check)
    return check->failure == decided ? check : std::nullopt;
  gimple *complaint = decided ? complaint_on(decided) : nullptr;
  if (!complaint)
    return std::nullopt;
  return Check{final_branch(decided->src),
               decided,
               other_successor(decided),
               complaint,
               Kind::assertion,
               Outcome::returns};
}

std::optional<Check> as_inferred_check(gcond *branch, const FailurePaths &paths) {
  if (paths.fatal_at(gimple_bb(branch)))
    return std::nullopt;
  std::vector<Check> readings;
  for (edge failure : gimple_bb(branch)->succs) {
    auto infer = [&](gimple *evidence, Kind kind) {
      readings.push_back({branch, failure, other_successor(failure), evidence, kind,
                          Outcome::returns, nullptr, true});
    };
    Comparison fails = comparison_on(failure);
    // `if (step == checkpoint) log(...)` is meant to happen.
    bool is_event = is_whole(TREE_TYPE(fails.left)) && fails.true_code() == EQ_EXPR &&
                    !CONSTANT_CLASS_P(fails.right);
    if (overflow_tests_in(fails.negated()))
      infer(branch, Kind::overflow);
    else if (std::optional<Check> later = check_failed_by(failure, paths))
      infer(later->handler, later->kind);
    else if (gimple *complaint = is_event ? nullptr : complaint_on(failure))
      infer(complaint, Kind::assertion);
  }
  return readings.size() == 1 ? std::optional(readings[0]) : std::nullopt;
}

// Whether BRANCH picks the `catch` for an exception that has been thrown already.
bool selects_catch(gcond *branch) {
  tree tested = gimple_cond_lhs(branch);
  return defining_block(tested) &&
         gimple_call_builtin_p(SSA_NAME_DEF_STMT(tested), BUILT_IN_EH_FILTER);
}

std::optional<Check> as_statement_check(gimple *statement) {
  const KindRule *rule = rule_for(statement);
  if (!rule)
    return std::nullopt;
  return Check{statement, nullptr, nullptr, statement, rule->kind, rule->outcome(), rule};
}

} // namespace

location_t Check::location() const {
  location_t own = gimple_location(statement);
  return LOCATION_LOCUS(own) > BUILTINS_LOCATION ? own : gimple_location(handler);
}

bool has_condition(const Check &check) {
  return check.is_branch() || (check.rule->passes_if && check.rule->passes_if(check.statement));
}

Tests passing_comparisons(const Check &check) {
  if (check.is_branch())
    return {comparison_on(check.success)};
  auto tests = check.rule->passes_if ? check.rule->passes_if(check.statement) : std::nullopt;
  return tests.value_or(Tests{{NE_EXPR, integer_zero_node, integer_zero_node, true}});
}

std::vector<Check> find_checks(function *fun, const Options &options) {
  std::vector<basic_block> order = reverse_postorder_of(fun);
  FailurePaths paths(fun, order, options);
  std::vector<Check> checks;
  auto_bitmap in_looping_path;
  for (basic_block block : order) {
    for (gimple *statement : statements_in(block)) {
      std::optional<Check> check = as_statement_check(statement);
      if (auto *branch = dyn_cast<gcond *>(statement);
          branch && !bitmap_bit_p(in_looping_path, block->index) && !selects_catch(branch)) {
        check = as_branch_check(branch, paths);
        if (!check)
          check = as_looping_check(branch, paths, in_looping_path);
        if (!check)
          check = as_inferred_check(branch, paths);
        if (check && overflow_tests_in(comparison_on(check->success)))
          check->kind = Kind::overflow;
      }
      if (check)
        checks.push_back(*check);
    }
  }
  return checks;
}

tree handler_label_for(function *fun, const Options &options) {
  FailurePaths paths(fun, reverse_postorder_of(fun), options);
  const Handler *handler = paths.fatal_at(single_succ(ENTRY_BLOCK_PTR_FOR_FN(fun)));
  return handler ? label_of(*handler) : NULL_TREE;
}

} // namespace sidecheck
