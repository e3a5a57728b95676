// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/retention.h"

#include "model/cfg/operands.h"
#include "model/memory/dereferenceability.h"
#include "model/memory/shadow.h"
#include "model/values/arithmetic.h"

namespace sidecheck {
namespace {

bool is_part_of_check(gimple *statement) {
  return gimple_bb(statement) &&
         (rule_for(statement) || (gimple_assign_load_p(statement) && awaits_shadow_tests()));
}

} // namespace

void retain(tree value, gimple *after) {
  vec<tree, va_gc> *inputs = nullptr;
  tree constraint = build_tree_list(NULL_TREE, build_string(sizeof "X", "X"));
  vec_safe_push(inputs, build_tree_list(constraint, value));
  gasm *use = gimple_build_asm_vec(retaining_text, inputs, nullptr, nullptr, nullptr);
  gimple_asm_set_volatile(use, true);
  suppress_warning(use);
  gimple_stmt_iterator it = gsi_for_stmt(after);
  gsi_insert_after(&it, use, GSI_NEW_STMT);
}

Retention::Retention(function *fun, const Options &options, Stage stage) {
  if (stage == Stage::main &&
      (flag_trapv || (flag_sanitize & SANITIZE_SI_OVERFLOW) || awaits_shadow_tests()))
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
    if (gimple_bb(statement) && !stmt_ends_bb_p(statement) &&
        (checked_arithmetic(statement) || gimple_assign_load_p(statement)))
      retain(gimple_get_lhs(statement), statement);
}

void release_retained_loads(function *fun) {
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    for (auto it = gsi_start_bb(block); !gsi_end_p(it);) {
      tree value = retained_by(gsi_stmt(it));
      if (value && !(defining_block(value) && checked_arithmetic(SSA_NAME_DEF_STMT(value))))
        gsi_remove(&it, true);
      else
        gsi_next(&it);
    }
}

} // namespace sidecheck
