// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/lifetimes.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/checks/kinds.h"

namespace sidecheck {
namespace {

// Whether STATEMENT, which takes ADDRESS, has forgotten it when it ends.
bool only_borrows(gimple *statement, tree address) {
  auto *call = dyn_cast<gcall *>(statement);
  if (!call)
    return result_of(statement) && has_zero_uses(result_of(statement));
  if (is_sanitizer_report(call))
    return true;
  bool is_argument = false;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (gimple_call_arg(call, i) == address) {
      int flags = gimple_call_arg_flags(call, i);
      if (!(flags & EAF_NO_DIRECT_ESCAPE) ||
          (gimple_call_lhs(call) && !(flags & EAF_NOT_RETURNED_DIRECTLY)))
        return false;
      is_argument = true;
    }
  return is_argument && gimple_call_chain(call) != address;
}

// Calls NOTE for each variable that STATEMENT names, and says whether its address may be kept.
void for_each_mention(gimple *statement, const std::function<void(tree, bool)> &note) {
  auto *call = dyn_cast<gcall *>(statement);
  auto *phi = dyn_cast<gphi *>(statement);
  for (unsigned i = 0; i < (phi ? gimple_phi_num_args(phi) : gimple_num_ops(statement)); i++) {
    tree operand = phi ? gimple_phi_arg_def(phi, i) : gimple_op(statement, i);
    if (operand && TREE_CODE(operand) == TREE_LIST) // An operand of an asm.
      operand = TREE_VALUE(operand);
    if (!operand)
      continue;
    bool is_address = TREE_CODE(operand) == ADDR_EXPR;
    tree base = get_base_address(is_address ? TREE_OPERAND(operand, 0) : operand);
    if (base && VAR_P(base)) {
      // A callee that builds its result in place is given its address.
      bool is_slot = call && i == 0 &&
                     (gimple_call_return_slot_opt_p(call) || TREE_ADDRESSABLE(TREE_TYPE(operand)));
      bool slot_escapes = is_slot && !(gimple_call_retslot_flags(call) & EAF_NO_DIRECT_ESCAPE);
      note(base, is_a<gasm *>(statement) ||
                     (is_address ? !only_borrows(statement, operand) : slot_escapes));
    } else if (!is_address && !REFERENCE_CLASS_P(operand) &&
               (EXPR_P(operand) || TREE_CODE(operand) == CONSTRUCTOR)) {
      auto visit = [](tree *node, int *, void *data) -> tree {
        if (VAR_P(*node))
          (*static_cast<const std::function<void(tree, bool)> *>(data))(*node, true);
        return NULL_TREE;
      };
      walk_tree(&operand, +visit, const_cast<std::function<void(tree, bool)> *>(&note), nullptr);
    }
  }
}

} // namespace

Lifetimes::Lifetimes(function *fun)
    : blocks_(reverse_postorder_of(fun)),
      is_irregular_(fun->calls_setjmp || fun->has_nonlocal_label) {
  for (basic_block block : blocks_)
    for (auto it = gsi_start_bb(block); !gsi_end_p(it); gsi_next(&it))
      if (std::optional<ScopeMark> mark = as_scope_mark(gsi_stmt(it))) {
        numbers_.try_emplace(mark->variable, numbers_.size());

      } else {
        is_irregular_ |= gimple_call_internal_p(gsi_stmt(it), IFN_ASAN_MARK);
      }

  at_start_.assign(last_basic_block_for_fn(fun), Ended(numbers_.size()));
  for (bool has_grown = !numbers_.empty(); std::exchange(has_grown, false);)
    for (basic_block block : blocks_) {
      Ended ended = at_start_[block->index];
      for (auto it = gsi_start_bb(block); !gsi_end_p(it); gsi_next(&it))
        apply(gsi_stmt(it), ended);
      for (size_t i = 0; i < ended.size(); i++)
        if (ended[i])
          for (edge out : block->succs) {
            has_grown |= !at_start_[out->dest->index][i];
            at_start_[out->dest->index][i] = true;
          }
    }
}

void Lifetimes::apply(gimple *statement, Ended &ended) const {
  if (std::optional<ScopeMark> mark = as_scope_mark(statement))
    ended[numbers_.at(mark->variable)] = mark->ends;
}

void Lifetimes::walk(const std::function<void(gimple *, const HasEnded &)> &visit) const {
  Ended ended;
  HasEnded has_ended = [&](tree variable) {
    auto found = numbers_.find(variable);
    return !is_global_var(variable) &&
           (is_irregular_ || (found != numbers_.end() && ended[found->second]));
  };
  for (basic_block block : blocks_) {
    ended = at_start_[block->index];
    for_each_statement(block, [&](gimple *statement) {
      visit(statement, has_ended);
      apply(statement, ended);
    });
  }
}

std::unordered_set<tree> Lifetimes::confined_variables() const {
  if (numbers_.empty() || is_irregular_)
    return {};
  std::unordered_set<tree> confined;
  for (auto [variable, number] : numbers_)
    confined.insert(variable);
  walk([&](gimple *statement, const HasEnded &has_ended) {
    if (!gimple_clobber_p(statement) && !as_scope_mark(statement) && !retained_by(statement))
      for_each_mention(statement, [&](tree variable, bool is_kept) {
        if (is_kept || has_ended(variable))
          confined.erase(variable);
      });
  });
  return confined;
}

// Globals are poisoned while other files' constructors run, if they have one of their own.
bool is_poisoned_only_by_scope(tree variable) {
  if (!is_global_var(variable))
    return auto_var_in_fn_p(variable, current_function_decl) &&
           !pt_solution_includes(&cfun->gimple_df->escaped, variable);
  varpool_node *node = varpool_node::get(variable);
  return node && !DECL_EXTERNAL(variable) && !node->dynamically_initialized &&
         (TREE_READONLY(variable) || (!TREE_PUBLIC(variable) && !TREE_ADDRESSABLE(variable)));
}

} // namespace sidecheck
