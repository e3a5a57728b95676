// SPDX-License-Identifier: GPL-3.0-or-later
// Deletes the checks that UBSan makes on the address of a local variable, which cannot fail.
//
//     t.x = .UBSAN_CHECK_ADD (a, b);           t.x = .UBSAN_CHECK_ADD (a, b);  retained
//     .UBSAN_NULL (&t, 8);              =>
//
// GCC deletes them too, but only at the very end. Until then they take the variable's address,
// which keeps every iterator and small value of inlined C++ in memory, where no analysis follows
// it. They also count as reading it, and so keep alive the checked arithmetic that has filled it.
#include "passes/prepare.h"

#include "emit/removal.h"
#include "emit/retention.h"
#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/checks/kinds.h"
#include "model/memory/shadow.h"
#include "model/values/arithmetic.h"
#include "options/options.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

tree variable_in(tree operand) {
  tree base =
      get_base_address(TREE_CODE(operand) == ADDR_EXPR ? TREE_OPERAND(operand, 0) : operand);
  return base && auto_var_p(base) ? base : NULL_TREE;
}

// The variable on whose address STATEMENT is a check that cannot fail.
tree needlessly_checked(gimple *statement) {
  const KindRule *rule = is_gimple_call(statement) ? rule_for(statement) : nullptr;
  std::optional<Tests> tests = rule && rule->removal == Removal::delete_call && rule->passes_if
                                   ? rule->passes_if(statement)
                                   : std::nullopt;
  return tests && tests->empty() ? variable_in(gimple_call_arg(statement, 0)) : NULL_TREE;
}

class LocalChecks {
public:
  LocalChecks(function *fun, bool inlining_is_done) : inlining_is_done_(inlining_is_done) {
    for (basic_block block : reverse_postorder_of(fun))
      for_each_statement(block, [&](gimple *statement) { statements_.push_back(statement); });
  }

  // Returns whether there were any.
  bool remove() {
    std::unordered_set<tree> postponed = filled_by_calls(), read_later;
    std::vector<gimple *> needless;
    for (auto it = statements_.rbegin(); it != statements_.rend(); ++it)
      if (tree variable = needlessly_checked(*it); variable && postponed.count(variable) == 0) {
        read_later.insert(variable);
        needless.push_back(*it);
      } else if (gimple_store_p(*it) && gimple_assign_single_p(*it) &&
                 read_later.count(variable_in(gimple_assign_lhs(*it))) != 0) {
        tree source = gimple_assign_rhs1(*it);
        if (tree copied = TREE_CODE(source) == SSA_NAME ? NULL_TREE : variable_in(source))
          read_later.insert(copied);
        retain_checks_behind(source, *it);
      }
    std::for_each(needless.begin(), needless.end(), delete_statement);
    return !needless.empty();
  }

  // What was retained may since have turned out to be no check's result, or lost its check.
  void revise_retention() {
    for (gimple *&statement : statements_)
      if (tree value = retained_by(statement); value && !is_still_needed(value, statement)) {
        retain_checks_behind(value, statement);
        delete_statement(std::exchange(statement, nullptr));
      }
    erase_if(statements_, [](gimple *statement) { return !statement; });
  }

private:
  static bool is_checked_result(tree value) {
    return defining_block(value) && rule_for(SSA_NAME_DEF_STMT(value));
  }

  static bool is_still_needed(tree value, gimple *retainer) {
    return is_checked_result(value) || (defining_block(value) == gimple_bb(retainer) &&
                                        is_part_of_check(SSA_NAME_DEF_STMT(value)));
  }

  // Inlining such a call may yet bring in checked arithmetic.
  std::unordered_set<tree> filled_by_calls() const {
    std::unordered_set<tree> variables;
    for (gimple *statement : inlining_is_done_ ? std::vector<gimple *>() : statements_)
      if (is_gimple_call(statement) && !gimple_call_internal_p(statement))
        for (unsigned i = 0; i < gimple_num_ops(statement); i++)
          if (tree operand = gimple_op(statement, i))
            variables.insert(variable_in(operand));
    return variables;
  }

  void retain_checks_behind(tree value, gimple *user) {
    if (!flag_trapv && !(flag_sanitize & SANITIZE_SI_OVERFLOW))
      return;
    bool is_open = false; // It may come from a caller's or a callee's check.
    for (std::vector<tree> pending = {value}; !pending.empty();) {
      tree name = pending.back();
      pending.pop_back();
      if (TREE_CODE(name) != SSA_NAME || !visited_.insert(name).second)
        continue;
      gimple *definition = SSA_NAME_DEF_STMT(name);
      bool comes_from_elsewhere = SSA_NAME_IS_DEFAULT_DEF(name) || is_gimple_call(definition);
      if (is_checked_result(name))
        retain(name, definition);
      else if (!comes_from_elsewhere)
        for (tree operand : operands_of(definition))
          pending.push_back(operand);
      else if (!inlining_is_done_ && INTEGRAL_TYPE_P(TREE_TYPE(name)))
        is_open = true;
    }
    if (is_open)
      retain(value, user);
  }

  bool inlining_is_done_;
  std::vector<gimple *> statements_; // In reverse postorder.
  std::unordered_set<tree> visited_;
};

unsigned delete_checks(function *fun, bool inlining_is_done) {
  // Under AddressSanitizer the accesses must stay until they have their tests.
  if (!(flag_sanitize & (SANITIZE_NULL | SANITIZE_ALIGNMENT | SANITIZE_POINTER_OVERFLOW)) ||
      (flag_sanitize & SANITIZE_ADDRESS) || optimize_debug)
    return 0;
  LocalChecks checks(fun, inlining_is_done);
  if (inlining_is_done)
    checks.revise_retention();
  Options options = options_for(fun->decl);
  bool changed = options.mode != Mode::off && options.enabled(Step::prove) && checks.remove();
  return changed ? TODO_update_address_taken : 0;
}

} // namespace

unsigned delete_local_checks_early(function *fun) {
  return is_profile_involved() ? 0 : delete_checks(fun, false);
}

unsigned delete_local_checks(function *fun) {
  return delete_checks(fun, true);
}

} // namespace sidecheck
