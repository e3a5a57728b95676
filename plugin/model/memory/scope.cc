// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/scope.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/checks/check.h"
#include "model/checks/kinds.h"
#include "model/effects/effects.h"
#include "model/memory/aliasing.h"
#include "model/values/arithmetic.h"
#include "model/values/comparison.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr unsigned max_operand_depth = 64;
constexpr size_t max_aliasing_stores = 24;

bool is_repeatable(gimple *statement) {
  if (gimple_vdef(statement) || effects_of(statement).is_fence)
    return false;
  return is_gimple_assign(statement) || (gimple_call_builtin_p(statement, BUILT_IN_NORMAL) &&
                                         (gimple_call_flags(statement) & ECF_CONST) != 0 &&
                                         SCALAR_FLOAT_TYPE_P(TREE_TYPE(gimple_get_lhs(statement))));
}

} // namespace

edge first_edge_of_body(Loop *nest) {
  if (!final_branch(nest->header))
    return nullptr;
  for (gimple *statement : statements_in(nest->header))
    if (gimple_vdef(statement) || gimple_has_side_effects(statement))
      return nullptr;
  for (edge out : {EDGE_SUCC(nest->header, 0), EDGE_SUCC(nest->header, 1)})
    if (loop_exit_edge_p(nest, other_successor(out)))
      return out;
  return nullptr;
}

std::optional<std::vector<tree>> repeatable_inputs(tree value) {
  std::vector<tree> inputs;
  if (TREE_CODE(value) != SSA_NAME) {
    if (TREE_CODE(value) == ARRAY_REF) // Of a sanitizer's own table.
      inputs.push_back(TREE_OPERAND(value, 1));
    else if (!is_gimple_min_invariant(value))
      for (int i = 0; i < TREE_OPERAND_LENGTH(value); i++)
        inputs.push_back(TREE_OPERAND(value, i));
    return inputs;
  }
  gimple *definition = SSA_NAME_DEF_STMT(value);
  if (!is_plain_scalar(TREE_TYPE(value)) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(value))
    return std::nullopt;
  if (auto *phi = dyn_cast<gphi *>(definition)) {
    if (gimple_phi_num_args(phi) == 1)
      return std::vector<tree>{gimple_phi_arg_def(phi, 0)};
    auto selection = as_selection(phi);
    if (!selection)
      return std::nullopt;
    return std::vector<tree>{selection->condition.left, selection->condition.right,
                             selection->if_holds, selection->otherwise};
  }
  if (auto operation = wrapped_arithmetic(definition); operation && operation->second)
    return std::vector<tree>{operation->first, operation->second};
  if (!is_repeatable(definition))
    return std::nullopt;
  tree input;
  ssa_op_iter it;
  FOR_EACH_SSA_TREE_OPERAND (input, definition, it, SSA_OP_USE)
    inputs.push_back(input);
  return inputs;
}

Scope::Scope(const Layout &layout, Loop *nest, Extent extent, const std::set<edge> &untaken)
    : nest_(nest), extent_(extent),
      entry_(extent == Extent::nest ? loop_preheader_edge(nest) : first_edge_of_body(nest)),
      untaken_(untaken) {
  if (!entry_)
    return;
  for (basic_block block : layout.blocks_of(nest)) {
    bool reached = false;
    for (edge incoming : block->preds)
      reached |= may_take(incoming);
    if (!reached)
      continue;
    blocks_.push_back(block);
    members_.insert(block);
    for (gimple *statement : statements_in(block)) {
      if (may_write(statement))
        stores_.push_back(statement);
      if (flag_rounding_math && !is_gimple_assign(statement) && !rule_for(statement) &&
          effects_of(statement).is_fence)
        rounding_setter_ = statement;
    }
  }
}

bool Scope::may_take(edge way) const {
  return way == entry_ || (contains(way->src) && untaken_.count(way) == 0);
}

bool Scope::spans(const Loop *inner) const {
  return inner == nest_ ? extent_ == Extent::nest : flow_loop_nested_p(nest_, inner);
}

// Arithmetic and facts lead to names that the loop does not use. Those that meet at a setjmp or a
// computed goto share one place, so none of them may live longer than it did.
bool Scope::is_at_hand(tree name) const {
  if (basic_block block = defining_block(name);
      block && !dominated_by_p(CDI_DOMINATORS, nest_->header, block))
    return false;
  if (TREE_CODE(name) != SSA_NAME || !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
    return true;
  for (gimple *user : users_of(name)) {
    bool is_initial = is_a<gphi *>(user) && gimple_bb(user) == nest_->header;
    if (is_initial ? extent_ == Extent::nest : flow_bb_inside_loop_p(nest_, gimple_bb(user)))
      return true;
  }
  return false;
}

Scope::Obstacle Scope::why_variant(tree value) {
  if (TREE_CODE(value) == SSA_NAME) {
    basic_block block = defining_block(value);
    if (!block || !flow_bb_inside_loop_p(nest_, block))
      return is_at_hand(value) ? Obstacle{} : Obstacle{SSA_NAME_DEF_STMT(value)};
    if (block == entry_->src)
      return {};
    if (depth_ == max_operand_depth || !contains(block))
      return {SSA_NAME_DEF_STMT(value)};
  }
  if (auto known = obstacles_.find(value); known != obstacles_.end())
    return known->second;
  depth_++;
  Obstacle obstacle = examine(value);
  depth_--;
  return obstacles_[value] = obstacle;
}

Scope::Obstacle Scope::examine(tree value) {
  gimple *definition = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
  bool is_initial = TREE_CODE(value) == SAVE_EXPR;
  auto inputs = repeatable_inputs(is_initial ? TREE_OPERAND(value, 0) : value);
  if (!inputs)
    return {definition};
  if (definition && may_round_otherwise(definition))
    return {definition, rounding_setter_};
  bool is_load = definition && gimple_assign_load_p(definition);
  for (tree input : *inputs)
    if (Obstacle obstacle = why_variant(input))
      return is_load && !obstacle.store ? Obstacle{definition} : obstacle;
  if (!is_load)
    return {};
  if (auto known = dependences_.find(definition); known != dependences_.end())
    return {definition, known->second};
  if (gimple *store = own_store_to(definition))
    return {definition, store};
  // Only a plain store has an address that a test can compare, and once per iteration it would
  // not pay.
  for (gimple *store : aliasing_stores(definition))
    if (extent_ == Extent::iteration || !gimple_assign_single_p(store) || gimple_clobber_p(store) ||
        gimple_has_volatile_ops(store) || has_too_many_aliasing_stores(definition))
      return {definition, store};
  return {};
}

// Under -frounding-math the same operands give the same result only in the same mode.
bool Scope::may_round_otherwise(gimple *statement) const {
  if (!rounding_setter_ || is_a<gphi *>(statement) || gimple_assign_single_p(statement))
    return false;
  return FLOAT_TYPE_P(TREE_TYPE(gimple_get_lhs(statement))) || is_gimple_call(statement);
}

bool Scope::is_steady(tree value) {
  if (!is_invariant(value))
    return false;
  std::vector<gimple *> statements;
  trace(value, statements);
  return std::all_of(statements.begin(), statements.end(), [&](gimple *statement) {
    return !gimple_assign_load_p(statement) || aliasing_stores(statement).empty();
  });
}

bool Scope::knows_first(tree value, basic_block use) {
  if (is_invariant(value))
    return true;
  basic_block block = defining_block(value);
  // What a finished loop leaves behind comes from its last iteration.
  if (depth_ == max_operand_depth ||
      (block && !(contains(block) && flow_bb_inside_loop_p(block->loop_father, use))))
    return false;
  if (auto known = first_known_.find(value); block && known != first_known_.end())
    return known->second;

  gimple *definition = block ? SSA_NAME_DEF_STMT(value) : nullptr;
  auto inputs = repeatable_inputs(value);
  basic_block inputs_use = block ? block : use;
  if (block && is_a<gphi *>(definition) && is_loop_header(block)) {
    edge entry = loop_preheader_edge(block->loop_father);
    inputs = {PHI_ARG_DEF_FROM_EDGE(definition, entry)};
    inputs_use = entry->src;
  }
  bool known = inputs && !(definition && may_round_otherwise(definition));
  if (known && definition && gimple_assign_load_p(definition)) {
    const std::vector<gimple *> &stores = aliasing_stores(definition);
    known = stores.empty() || Layout::position(stores.front()) > Layout::position(definition);
  }
  depth_++;
  known = known && std::all_of(inputs->begin(), inputs->end(),
                               [&](tree input) { return knows_first(input, inputs_use); });
  depth_--;
  return first_known_[value] = known;
}

void Scope::trace(tree value, std::vector<gimple *> &statements) const {
  std::unordered_set<gimple *> seen(statements.begin(), statements.end());
  std::function<void(tree)> visit = [&](tree value) {
    gimple *definition = nullptr;
    if (TREE_CODE(value) == SSA_NAME) {
      definition = SSA_NAME_DEF_STMT(value);
      if (!contains(gimple_bb(definition)) || !seen.insert(definition).second)
        return;
    }
    if (definition && is_a<gphi *>(definition) && is_loop_header(gimple_bb(definition))) {
      edge entry = loop_preheader_edge(gimple_bb(definition)->loop_father);
      visit(PHI_ARG_DEF_FROM_EDGE(definition, entry));
    } else {
      for (tree input : repeatable_inputs(value).value_or(std::vector<tree>()))
        visit(input);
    }
    if (definition)
      statements.push_back(definition);
  };
  visit(value);
}

// Within one iteration, a later store matters only if an inner loop brings control back.
bool Scope::runs_before(gimple *store, gimple *load) const {
  if (extent_ == Extent::nest || Layout::position(store) < Layout::position(load))
    return true;
  return find_common_loop(gimple_bb(store)->loop_father, gimple_bb(load)->loop_father) != nest_;
}

const std::vector<gimple *> &Scope::aliasing_stores(gimple *load) {
  auto [entry, is_new] = aliasing_stores_.try_emplace(load);
  std::vector<gimple *> &found = entry->second;
  if (is_new && gimple_vuse(load)) {
    Access read = {load, gimple_assign_rhs1(load)};
    tree pointer = base_pointer_of(read.reference);
    bool moves = extent_ == Extent::nest && pointer && !is_invariant(pointer);
    for (gimple *store : stores_)
      if (found.size() <= max_aliasing_stores && runs_before(store, load) &&
          may_feed_within(nest_, store, read, moves))
        found.push_back(store);
  }
  return found;
}

bool Scope::has_too_many_aliasing_stores(gimple *load) {
  return aliasing_stores(load).size() > max_aliasing_stores;
}

void Scope::assume_dependence(gimple *load, gimple *store) {
  dependences_[load] = store;
  obstacles_.clear();
  first_known_.clear();
}

} // namespace sidecheck
