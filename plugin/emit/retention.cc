// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/retention.h"

#include "emit/blocks.h"
#include "emit/outline.h"
#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/effects/effects.h"
#include "model/memory/aliasing.h"
#include "model/memory/shadow.h"
#include "model/values/arithmetic.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

bool may_report_address(gimple *statement) {
  if (!is_gimple_call(statement) || gimple_call_internal_p(statement) || !gets_shadow_tests())
    return false;
  tree callee = gimple_call_fndecl(statement);
  return !callee || !is_outlined(callee);
}

// Not by the table of kinds, which no longer counts one whose last use has been removed.
bool is_checked_operation(gimple *statement) {
  return result_of(statement) && (reports_overflow(statement) || traps_on_overflow(statement));
}

bool follows_report_of_divisor(gimple *statement) {
  if (!is_gimple_assign(statement) || gimple_vuse(statement) || !effects_of(statement).may_fault)
    return false;
  auto reports = [](basic_block block) {
    for (gimple *other : statements_in(block))
      if (kind_of_ubsan_handler(other) == Kind::divisor)
        return true;
    return false;
  };
  bool follows = reports(gimple_bb(statement)); // Once jumps have been threaded.
  for (edge incoming : gimple_bb(statement)->preds)
    follows |= reports(incoming->src);
  return follows;
}

bool follows_report_of_pointer(gimple *statement) {
  if (!gimple_assign_load_p(statement))
    return false;
  tree pointer = base_pointer_of(gimple_assign_rhs1(statement));
  if (!pointer || TREE_CODE(pointer) != SSA_NAME)
    return false;
  for (gimple *user : users_of(pointer))
    if (const KindRule *rule = rule_for(user); rule && rule->kind == Kind::null &&
                                               rule->outcome() == Outcome::returns &&
                                               gimple_bb(user) == gimple_bb(statement))
      return true;
  return false;
}

// Whether the value NAME reaches memory, a call or a branch nearly as often as it is computed,
// by way of the users that COUNTS accepts. Otherwise GCC may delete or sink its computation.
bool is_always_needed(tree name, const std::function<bool(gimple *)> &counts) {
  constexpr size_t max_names = 64;
  profile_count often = defining_block(name)->count.apply_scale(4, 5);
  std::vector<tree> names = {name};
  for (size_t next = 0; next < names.size() && next < max_names; next++) {
    use_operand_p use;
    imm_use_iterator it;
    FOR_EACH_IMM_USE_FAST (use, it, names[next]) {
      gimple *user = USE_STMT(use);
      auto *phi = dyn_cast<gphi *>(user);
      profile_count count = phi ? gimple_phi_arg_edge(phi, PHI_ARG_INDEX_FROM_USE(use))->count()
                                : gimple_bb(user)->count;
      tree result = gimple_get_lhs(user);
      if (is_gimple_debug(user) || count < often || !counts(user))
        continue;
      if (phi && is_loop_header(gimple_bb(phi))) // What is carried round a loop cannot sink.
        often = profile_count::zero();
      if (!phi && (!result || gimple_has_side_effects(user)))
        return true;
      result = phi ? gimple_phi_result(phi) : result;
      if (TREE_CODE(result) != SSA_NAME && !auto_var_p(get_base_address(result)))
        return true;
      if (TREE_CODE(result) == SSA_NAME && !has(names, result))
        names.push_back(result);
    }
  }
  return false;
}

// Whether STATEMENT computes on loads that are the same in each iteration of its loop, unless some
// store changes them.
bool has_operands_from_fixed_places(gimple *statement) {
  constexpr size_t max_statements = 64;
  const Loop *own = gimple_bb(statement)->loop_father;
  std::vector<gimple *> inputs = {statement};
  for (size_t next = 0; next < inputs.size(); next++) {
    if (gimple_bb(inputs[next]) == own->header && is_a<gphi *>(inputs[next]))
      return false;
    for (tree name : operands_of(inputs[next]))
      if (basic_block block = defining_block(name); block && flow_bb_inside_loop_p(own, block) &&
                                                    inputs.size() < max_statements &&
                                                    !has(inputs, SSA_NAME_DEF_STMT(name)))
        inputs.push_back(SSA_NAME_DEF_STMT(name));
  }
  return std::any_of(inputs.begin(), inputs.end(), gimple_assign_load_p);
}

vec<tree, va_gc> *sole_operand(const char *constraint, tree value) {
  vec<tree, va_gc> *operands = nullptr;
  vec_safe_push(operands, asm_operand(constraint, value));
  return operands;
}

// Keeps GCC from learning anything from the way that TEST goes.
void conceal_outcome(gcond *test) {
  tree *operand = CONSTANT_CLASS_P(gimple_cond_lhs(test)) ? gimple_cond_rhs_ptr(test)
                                                          : gimple_cond_lhs_ptr(test);
  if (TREE_CODE(*operand) == SSA_NAME)
    *operand = conceal(*operand, test);
  update_stmt(test);
}

// Keeps GCC from moving STATEMENT, which is checked arithmetic, to any earlier place.
void pin_operand(gimple *statement) {
  tree operand = operands_of(statement).front(), copy = conceal(operand, statement);
  gimple_asm_set_volatile(as_a<gasm *>(SSA_NAME_DEF_STMT(copy)), true);
  use_operand_p use;
  ssa_op_iter it;
  FOR_EACH_SSA_USE_OPERAND (use, statement, it, SSA_OP_USE)
    if (USE_FROM_PTR(use) == operand)
      SET_USE(use, copy);
  update_stmt(statement);
}

} // namespace

bool is_part_of_check(gimple *statement) {
  return gimple_bb(statement) &&
         (is_checked_operation(statement) || may_report_address(statement) ||
          follows_report_of_divisor(statement) || follows_report_of_pointer(statement));
}

void retain(tree value, gimple *after) {
  bool is_in_memory = TREE_CODE(value) != SSA_NAME;
  if (is_in_memory)
    mark_addressable(value);
  // GCC may fold a load or a division into an operand that accepts anything, and so never make it.
  bool fits_register =
      is_plain_scalar(TREE_TYPE(value)) && int_size_in_bytes(TREE_TYPE(value)) <= UNITS_PER_WORD;
  const char *constraint = is_in_memory ? "m" : fits_register ? "r" : "X";
  gasm *use = gimple_build_asm_vec(retaining_text, sole_operand(constraint, unshare_expr(value)),
                                   nullptr, nullptr, nullptr);
  gimple_asm_set_volatile(use, true);
  suppress_warning(use);
  gimple_stmt_iterator it = gsi_for_stmt(after);
  if (!stmt_ends_bb_p(after))
    gsi_insert_after(&it, use, GSI_NEW_STMT);
  else if (edge onward = find_fallthru_edge(gimple_bb(after)->succs))
    gsi_insert_on_edge_immediate(onward, use);
}

tree conceal(tree value, gimple *before) {
  tree copy = make_ssa_name(TREE_TYPE(value));
  gasm *identity = gimple_build_asm_vec("", sole_operand("0", value), sole_operand("=r", copy),
                                        nullptr, nullptr);
  SSA_NAME_DEF_STMT(copy) = identity;
  suppress_warning(identity);
  gimple_stmt_iterator it = gsi_for_stmt(before);
  gsi_insert_before(&it, identity, GSI_SAME_STMT);
  return copy;
}

void keep_reports_in_place(function *fun) {
  std::vector<gimple *> needed = statements_in(fun);
  erase_if(needed, [](gimple *statement) {
    return !reports_overflow(statement) || !checked_arithmetic(statement) ||
           !is_always_needed(result_of(statement), [](gimple *) { return true; });
  });
  for (gimple *statement : needed)
    retain(result_of(statement), statement);
}

Retention::Retention(function *fun, const Options &options) {
  if (flag_trapv || (flag_sanitize & SANITIZE_SI_OVERFLOW) || gets_shadow_tests() ||
      sanitizer_recovers(flag_sanitize & (SANITIZE_NULL | SANITIZE_DIVIDE)))
    checking_.emplace(fun, find_checks(fun, options));
}

void Retention::note_proofs(const std::vector<Check> &proved) {
  if (!checking_)
    return;
  add_inputs_of(proved);
  std::vector<Loop *> loops;
  for (const Check &check : proved)
    if (Loop *own = check.block()->loop_father; loop_outer(own) && !has(loops, own))
      add_invariants_of(loops.emplace_back(own));
}

void Retention::add_inputs_of(const std::vector<Check> &removed) {
  for (const Check &check : removed)
    if (check.removal() != Removal::plain_arithmetic)
      add_inputs_of(check.statement);
}

void Retention::add_invariants_of(const Loop *nest) {
  for (basic_block block : blocks_in(nest))
    for (gimple *statement : statements_in(block))
      if (reports_overflow(statement) && checked_arithmetic(statement) &&
          has_operands_from_fixed_places(statement) && !has(invariants_, statement))
        invariants_.push_back(statement);
}

void Retention::note_plans(const Round &round) {
  if (!checking_)
    return;
  std::vector<gimple *> replaced;
  for (const HoistPlan &plan : round.hoists)
    replaced.insert(replaced.end(), plan.preloads.begin(), plan.preloads.end());
  for (const StripMiningPlan &plan : round.strip_minings)
    if (plan.stays)
      replaced.push_back(final_branch(plan.stays->src));
  replaced_.insert(replaced.begin(), replaced.end());
  for (gimple *statement : replaced)
    add_inputs_of(statement);
  for (const HoistPlan &plan : round.hoists) {
    add_inputs_of(plan.removed);
    add_invariants_of(plan.context.nest);
  }
}

// Whether the program's work needs STATEMENT about as often as it runs now.
bool Retention::is_held_in_place(gimple *statement) const {
  auto is_work = [this](gimple *user) {
    return !checking_->contains(user) && replaced_.count(user) == 0;
  };
  tree result = result_of(statement);
  return is_work(statement) && (!result || is_a<gphi *>(statement) || gimple_vdef(statement) ||
                                is_always_needed(result, is_work));
}

void Retention::add_inputs_of(gimple *statement) {
  std::vector<gimple *> pending = {statement};
  while (!pending.empty()) {
    gimple *user = pending.back();
    pending.pop_back();
    auto follow = [&](gimple *needed) {
      if (needed && gimple_bb(needed) && visited_.count(needed) == 0 && !is_held_in_place(needed)) {
        visited_.insert(needed);
        pending.push_back(needed);
      }
    };
    if (is_part_of_check(user) && result_of(user) && user != statement)
      endangered_.push_back(user);
    for (tree operand : operands_of(user))
      follow(SSA_NAME_DEF_STMT(operand));
    // In `assert(a + b < n || wraps)` the first branch is there only for the second.
    for (edge incoming : gimple_bb(user)->preds)
      if (edge branch = single_succ_p(incoming->src) ? controlling_edge(incoming->src) : incoming)
        follow(final_branch(branch->src));
  }
}

void Retention::note_emitted(EmittedRound &emitted) {
  emitted.for_each([this](const auto &emitter) {
    const auto &copies = emitter.copy().statements;
    for (std::vector<gimple *> *noted : {&endangered_, &invariants_})
      for (size_t i = 0, known = noted->size(); i < known; i++)
        if (auto found = copies.find((*noted)[i]); found != copies.end())
          noted->push_back(found->second);
  });
  for (const HoistEmitter &hoist : emitted.hoists)
    if (const auto &fallback = hoist.copy().statements;
        std::any_of(fallback.begin(), fallback.end(),
                    [](const auto &copy) { return checked_arithmetic(copy.second).has_value(); }))
      revealing_.insert(revealing_.end(), hoist.guard().inequalities.begin(),
                        hoist.guard().inequalities.end());
}

void Retention::apply() const {
  for (gimple *statement : endangered_)
    if (is_part_of_check(statement) && !stmt_ends_bb_p(statement))
      retain(gimple_get_lhs(statement), statement);
  for (gimple *statement : invariants_)
    if (gimple_bb(statement) && !operands_of(statement).empty())
      pin_operand(statement);
  for (gcond *test : revealing_)
    if (gimple_bb(test))
      conceal_outcome(test);
}

} // namespace sidecheck
