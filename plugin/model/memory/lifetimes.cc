// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/lifetimes.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/checks/kinds.h"

namespace sidecheck {
namespace {

bool is_shadow_test(const gimple *statement) {
  return gimple_call_internal_p(statement, IFN_ASAN_CHECK);
}

// The reference whose address TEST is of, if it is written out there or just before.
tree tested_reference(gimple *test) {
  tree address = gimple_call_arg(test, 1);
  if (TREE_CODE(address) == SSA_NAME && gimple_assign_single_p(SSA_NAME_DEF_STMT(address)))
    address = gimple_assign_rhs1(SSA_NAME_DEF_STMT(address));
  return TREE_CODE(address) == ADDR_EXPR ? TREE_OPERAND(address, 0) : NULL_TREE;
}

bool lies_within_variable(tree reference, tree bytes) {
  poly_int64 offset;
  tree variable = get_addr_base_and_unit_offset(reference, &offset);
  return variable && tree_fits_shwi_p(bytes) &&
         known_subrange_p(offset, tree_to_shwi(bytes), 0, tree_to_shwi(DECL_SIZE_UNIT(variable)));
}

bool serves_only_tests(gimple *statement) {
  tree address = gimple_assign_single_p(statement) ? result_of(statement) : NULL_TREE;
  if (!address)
    return false;
  std::vector<gimple *> users = users_of(address);
  return std::all_of(users.begin(), users.end(), is_shadow_test);
}

// What becomes of the address of a variable that a statement names.
enum class Mention { unused, lent, kept };

Mention mention_of_address(gimple *statement, tree address) {
  auto *call = dyn_cast<gcall *>(statement);
  if (call ? is_sanitizer_report(call) : serves_only_tests(statement))
    return Mention::unused;
  if (!call || gimple_call_chain(call) == address)
    return Mention::kept;
  Mention mention = Mention::kept;
  for (unsigned i = 0; i < gimple_call_num_args(call); i++)
    if (gimple_call_arg(call, i) == address) {
      int flags = gimple_call_arg_flags(call, i);
      if (!(flags & EAF_NO_DIRECT_ESCAPE) ||
          (gimple_call_lhs(call) && !(flags & EAF_NOT_RETURNED_DIRECTLY)))
        return Mention::kept;
      mention = Mention::lent;
    }
  return mention;
}

// A callee that builds its result in place is given its address.
Mention mention_of_result(gcall *call) {
  if (!gimple_call_return_slot_opt_p(call) && !TREE_ADDRESSABLE(TREE_TYPE(gimple_call_lhs(call))))
    return Mention::unused;
  return (gimple_call_retslot_flags(call) & EAF_NO_DIRECT_ESCAPE) ? Mention::lent : Mention::kept;
}

bool may_hold_address(tree type) {
  if (int_size_in_bytes(type) < POINTER_SIZE / BITS_PER_UNIT)
    return false;
  if (TREE_CODE(type) == ARRAY_TYPE) // One of bytes may hold any object.
    return int_size_in_bytes(TREE_TYPE(type)) == 1 || may_hold_address(TREE_TYPE(type));
  if (!RECORD_OR_UNION_TYPE_P(type))
    return !FLOAT_TYPE_P(type);
  for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
    if (TREE_CODE(field) == FIELD_DECL && may_hold_address(TREE_TYPE(field)))
      return true;
  return false;
}

using NoteMention = std::function<void(tree variable, Mention)>;

void for_each_mention(gimple *statement, NoteMention note) {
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
      note(base, is_a<gasm *>(statement) ? Mention::kept
                 : is_address            ? mention_of_address(statement, operand)
                 : call && i == 0        ? mention_of_result(call)
                                         : Mention::unused);
    } else if (!is_address && !REFERENCE_CLASS_P(operand) &&
               (EXPR_P(operand) || TREE_CODE(operand) == CONSTRUCTOR)) {
      auto visit = [](tree *node, int *, void *data) -> tree {
        if (VAR_P(*node))
          (*static_cast<NoteMention *>(data))(*node, Mention::kept);
        return NULL_TREE;
      };
      walk_tree(&operand, +visit, &note, nullptr);
    }
  }
}

} // namespace

Lifetimes::Lifetimes(function *fun)
    : blocks_(reverse_postorder_of(fun)),
      is_irregular_(fun->calls_setjmp || fun->has_nonlocal_label) {
  for (basic_block block : blocks_)
    for (gimple *statement : statements_in(block))
      if (std::optional<ScopeMark> mark = as_scope_mark(statement))
        numbers_.try_emplace(mark->variable, numbers_.size());
      else
        is_irregular_ |= gimple_call_internal_p(statement, IFN_ASAN_MARK);

  at_start_.assign(last_basic_block_for_fn(fun), Ended(numbers_.size()));
  for (bool has_grown = !numbers_.empty(); std::exchange(has_grown, false);)
    for (basic_block block : blocks_) {
      Ended ended = at_start_[block->index];
      for (gimple *statement : statements_in(block))
        apply(statement, ended);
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
    return found != numbers_.end() ? is_irregular_ || ended[found->second]
                                   : is_irregular_ && !is_global_var(variable);
  };
  for (basic_block block : blocks_) {
    ended = at_start_[block->index];
    for_each_statement(block, [&](gimple *statement) {
      visit(statement, has_ended);
      apply(statement, ended);
    });
  }
}

// The marked variables that may hold an address, and be in scope, when the program exits.
std::unordered_set<tree> Lifetimes::roots() const {
  // Backwards from each exit, a variable is in scope if the mark that comes first begins it.
  using Flags = std::vector<bool>; // No mark of the variable lies between here and some exit.
  std::vector<Flags> at_end(at_start_.size(), Flags(numbers_.size()));
  std::unordered_set<tree> found;
  for (bool has_grown = true; std::exchange(has_grown, false);)
    for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) {
      Flags exits = at_end[(*block)->index];
      for (auto it = gsi_last_bb(*block); !gsi_end_p(it); gsi_prev(&it))
        if (std::optional<ScopeMark> mark = as_scope_mark(gsi_stmt(it))) {
          size_t number = numbers_.at(mark->variable);
          if (exits[number] && !mark->ends && may_hold_address(TREE_TYPE(mark->variable)))
            found.insert(mark->variable);
          exits[number] = false;
        } else if (may_check_for_leaks(gsi_stmt(it))) {
          exits.assign(exits.size(), true);
        }
      for (size_t i = 0; i < exits.size(); i++)
        if (exits[i])
          for (edge incoming : (*block)->preds) {
            has_grown |= !at_end[incoming->src->index][i];
            at_end[incoming->src->index][i] = true;
          }
    }
  return found;
}

Confinement Lifetimes::confinement() const {
  if (numbers_.empty() || is_irregular_ || uses_ended_register(cfun))
    return {};
  std::unordered_set<tree> loose;
  std::vector<std::pair<gimple *, tree>> marks, tests, loans;
  walk([&](gimple *statement, const HasEnded &has_ended) {
    auto note = [&](tree variable, Mention mention) {
      if (mention == Mention::kept || has_ended(variable))
        loose.insert(variable);
      else if (mention == Mention::lent)
        loans.emplace_back(statement, variable);
    };
    if (std::optional<ScopeMark> mark = as_scope_mark(statement)) {
      marks.emplace_back(statement, mark->variable);
    } else if (tree reference = is_shadow_test(statement) ? tested_reference(statement) : nullptr) {
      tree variable = get_base_address(reference);
      note(variable, Mention::unused);
      if (numbers_.count(variable) != 0 &&
          lies_within_variable(reference, gimple_call_arg(statement, 2)))
        tests.emplace_back(statement, variable);
    } else if (!gimple_clobber_p(statement) && !retained_by(statement)) {
      for_each_mention(statement, note);
    }
  });

  auto is_confined = [&](tree variable) {
    return numbers_.count(variable) != 0 && loose.count(variable) == 0;
  };
  Confinement found;
  const std::unordered_set<tree> rooted = roots();
  for (auto [mark, variable] : marks)
    if (is_confined(variable) && rooted.count(variable) == 0)
      found.marks.push_back(mark);
  for (auto [test, variable] : tests)
    if (is_confined(variable))
      found.tests.push_back(test);
  for (auto [call, variable] : loans)
    if (is_confined(variable) && rooted.count(variable) == 0)
      found.loans.emplace_back(call, variable);
  return found;
}

bool uses_ended_register(function *fun) {
  unsigned version;
  tree name;
  FOR_EACH_SSA_NAME (version, name, fun)
    if (gimple_call_internal_p(SSA_NAME_DEF_STMT(name), IFN_ASAN_POISON) && !has_zero_uses(name))
      return true;
  return false;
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
