// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/retention.h"

#include "model/cfg/operands.h"
#include "model/memory/shadow.h"
#include "model/values/arithmetic.h"

namespace sidecheck {
namespace {

bool may_report_address(gimple *statement) {
  return is_gimple_call(statement) && !gimple_call_internal_p(statement) && gets_shadow_tests();
}

bool is_part_of_check(gimple *statement) {
  return gimple_bb(statement) && (checked_arithmetic(statement) || may_report_address(statement));
}

vec<tree, va_gc> *sole_operand(const char *constraint, tree value) {
  vec<tree, va_gc> *operands = nullptr;
  tree text = build_string(static_cast<int>(strlen(constraint)) + 1, constraint);
  vec_safe_push(operands, build_tree_list(build_tree_list(NULL_TREE, text), value));
  return operands;
}

} // namespace

void retain(tree value, gimple *after) {
  bool is_in_memory = TREE_CODE(value) != SSA_NAME;
  if (is_in_memory)
    mark_addressable(value);
  gasm *use = gimple_build_asm_vec(retaining_text,
                                   sole_operand(is_in_memory ? "m" : "X", unshare_expr(value)),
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

Retention::Retention(function *fun, const Options &options) {
  if (flag_trapv || (flag_sanitize & SANITIZE_SI_OVERFLOW) || gets_shadow_tests())
    checking_.emplace(fun, find_checks(fun, options));
}

void Retention::note_removal(const std::vector<Check> &checks) {
  for (const Check &check : checking_ ? checks : std::vector<Check>())
    if (check.removal() != Removal::plain_arithmetic)
      add_inputs_of(check.statement);
}

void Retention::add_inputs_of(gimple *statement) {
  std::vector<gimple *> pending = {statement};
  while (!pending.empty()) {
    gimple *user = pending.back();
    pending.pop_back();
    auto follow = [&](gimple *needed) {
      if (needed && gimple_bb(needed) && checking_->contains(needed) &&
          visited_.insert(needed).second)
        pending.push_back(needed);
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

void Retention::note_copy(const LoopCopy &copy) {
  for (size_t i = 0, known = endangered_.size(); i < known; i++)
    if (auto found = copy.statements.find(endangered_[i]); found != copy.statements.end())
      endangered_.push_back(found->second);
}

void Retention::apply() const {
  for (gimple *statement : endangered_)
    if (is_part_of_check(statement) && !stmt_ends_bb_p(statement))
      retain(gimple_get_lhs(statement), statement);
}

} // namespace sidecheck
