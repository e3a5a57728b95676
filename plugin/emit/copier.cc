// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/copier.h"

#include "emit/blocks.h"
#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/memory/dereferenceability.h"

namespace sidecheck {
namespace {

// The parent's lexical blocks do not exist in the new function.
location_t without_scope(location_t location) {
  return location == UNKNOWN_LOCATION ? location
                                      : set_block(location, DECL_INITIAL(current_function_decl));
}

bool is_branch(const gimple *statement) {
  return gimple_code(statement) == GIMPLE_COND || gimple_code(statement) == GIMPLE_SWITCH;
}

} // namespace

void BlockCopier::copy(const std::vector<basic_block> &blocks, const Filter &keeps) {
  for (basic_block block : blocks)
    blocks_[block] = target_.new_block(block->count);
  for (basic_block block : blocks)
    copy_edges(block);
  for (auto [from, original] : entries_)
    fall_into(from, copy_of(original->dest));
  for (auto [from, block] : direct_entries_)
    fall_into(from, copy_of(block));

  // Every definition gets its name first, since uses may come earlier in BLOCKS.
  std::vector<gimple *> chosen;
  for (basic_block block : blocks)
    for_each_statement(block, [&](gimple *statement) {
      if (is_branch(statement) ? EDGE_COUNT(copy_of(block)->succs) > 1 : keeps(statement))
        chosen.push_back(statement);
    });
  for (gimple *statement : chosen)
    if (tree result = result_of(statement))
      values_[result] = make_ssa_name(TREE_TYPE(result));
  for (gimple *statement : chosen)
    copy_statement(statement, copy_of(gimple_bb(statement)));
  for (gimple *statement : chosen)
    if (auto *phi = dyn_cast<gphi *>(statement))
      copy_phi_arguments(phi);
}

void BlockCopier::copy_alone(gimple *assignment, basic_block into) {
  tree result = gimple_assign_lhs(assignment);
  values_[result] = make_ssa_name(TREE_TYPE(result));
  copy_statement(assignment, into);
}

basic_block BlockCopier::destination_of(edge original) const {
  if (auto redirected = redirections_.find(original); redirected != redirections_.end())
    return redirected->second;
  auto copied = blocks_.find(original->dest);
  return copied == blocks_.end() || (original->flags & EDGE_COMPLEX) ? nullptr : copied->second;
}

void BlockCopier::copy_edges(basic_block block) {
  basic_block from = copy_of(block);
  edge original;
  edge_iterator it;
  FOR_EACH_EDGE (original, it, block->succs) {
    basic_block to = destination_of(original);
    if (!to)
      continue;
    // Two edges of one branch may have been sent to the same block.
    basic_block step = redirections_.count(original) ? target_.new_block(original->count()) : to;
    edge copy = make_edge(from, step, original->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE));
    copy->probability = original->probability;
    edges_[original] = step == to ? copy : fall_into(step, to);
  }
  if (single_succ_p(from)) {
    single_succ_edge(from)->flags = EDGE_FALLTHRU;
    single_succ_edge(from)->probability = profile_probability::always();
  }
}

void BlockCopier::copy_statement(gimple *statement, basic_block into) {
  if (is_a<gphi *>(statement)) {
    statements_[statement] = create_phi_node(values_.at(gimple_phi_result(statement)), into);
    return;
  }
  gimple *copy = gimple_copy(statement);
  if (auto *selection = dyn_cast<gswitch *>(copy)) {
    gimple_switch_set_index(selection, translate(gimple_switch_index(selection)));
    for (unsigned i = 0; i < gimple_switch_num_labels(selection); i++) {
      edge original = gimple_switch_edge(target_.parent(), as_a<gswitch *>(statement), i);
      edge taken = copy_of(original);
      tree label = gimple_switch_label(selection, i);
      CASE_LABEL(label) = gimple_block_label(taken->src == into ? taken->dest : taken->src);
      TREE_SET_BLOCK(label, NULL_TREE);
    }
  } else {
    for (unsigned i = 0; i < gimple_num_ops(copy); i++)
      if (tree operand = gimple_op(copy, i))
        gimple_set_op(copy, i, translate(operand));
  }
  if (gimple_has_mem_ops(copy)) {
    gimple_set_vuse(copy, NULL_TREE);
    gimple_set_vdef(copy, NULL_TREE);
  }
  if (tree result = gimple_get_lhs(copy); result && TREE_CODE(result) == SSA_NAME)
    SSA_NAME_DEF_STMT(result) = copy;
  if (auto *call = dyn_cast<gcall *>(copy)) {
    gimple_call_reset_alias_info(call);
    gimple_call_set_tail(call, false);
  }
  gimple_set_location(copy, without_scope(gimple_location(statement)));
  append(into, copy);
  statements_[statement] = copy;
}

void BlockCopier::copy_phi_arguments(gphi *phi) {
  auto *copy = as_a<gphi *>(copy_of(phi));
  for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
    if (auto found = edges_.find(gimple_phi_arg_edge(phi, i));
        found != edges_.end() && found->second->dest == gimple_bb(copy))
      add_phi_arg(copy, translate(gimple_phi_arg_def(phi, i)), found->second, UNKNOWN_LOCATION);
  auto overridden = entry_values_.find(phi);
  for (auto [from, original] : entries_)
    if (original->dest == gimple_bb(phi))
      add_phi_arg(copy,
                  overridden != entry_values_.end()
                      ? overridden->second
                      : translate(PHI_ARG_DEF_FROM_EDGE(phi, original)),
                  single_succ_edge(from), UNKNOWN_LOCATION);
}

tree BlockCopier::translate(tree expression) {
  tree copy = unshare_expr(expression);
  walk_tree(&copy, translate_node, this, nullptr);
  return copy;
}

tree BlockCopier::translate_node(tree *node, int *walk_subtrees, void *self) {
  auto &copier = *static_cast<BlockCopier *>(self);
  tree original = *node;
  *walk_subtrees = 0;
  if (TREE_CODE(original) == SSA_NAME) {
    *node = unshare_expr(copier.translate_name(original));
  } else if (DECL_P(original)) {
    *node = copier.translate_variable(original);
  } else if (TREE_CODE(original) == ADDR_EXPR) {
    *node = copier.translate_constant_address(original);
    if (*node == original) {
      TREE_SET_BLOCK(original, NULL_TREE);
      walk_tree(&TREE_OPERAND(original, 0), translate_node, self, nullptr);
      recompute_tree_invariant_for_addr_expr(original);
    }
  } else if (!TYPE_P(original)) {
    *walk_subtrees = 1;
    if (EXPR_P(original))
      TREE_SET_BLOCK(original, NULL_TREE);
    // What `restrict` promised, it promised of the parent.
    if (TREE_CODE(original) == MEM_REF || TREE_CODE(original) == TARGET_MEM_REF)
      MR_DEPENDENCE_CLIQUE(original) = MR_DEPENDENCE_BASE(original) = 0;
  }
  return NULL_TREE;
}

tree BlockCopier::translate_name(tree name) {
  if (auto bound = values_.find(name); bound != values_.end())
    return bound->second;
  gcc_assert(SSA_NAME_IS_DEFAULT_DEF(name) && VAR_P(SSA_NAME_VAR(name)));
  return values_[name] = get_or_create_ssa_default_def(cfun, create_tmp_reg(TREE_TYPE(name)));
}

tree BlockCopier::translate_variable(tree variable) {
  if (auto bound = addresses_.find(variable); bound != addresses_.end()) {
    tree type = TREE_TYPE(variable);
    tree object = build2(MEM_REF, type, bound->second, build_int_cst(build_pointer_type(type), 0));
    TREE_THIS_VOLATILE(object) = TREE_THIS_VOLATILE(variable);
    return object;
  }
  if (!is_frame_or_thread_bound(variable) || is_global_var(variable))
    return variable;
  tree &local = locals_[variable];
  if (!local) {
    local = create_tmp_var_raw(TREE_TYPE(variable));
    TREE_ADDRESSABLE(local) = TREE_ADDRESSABLE(variable);
    TREE_THIS_VOLATILE(local) = TREE_THIS_VOLATILE(variable);
    DECL_NOT_GIMPLE_REG_P(local) = DECL_NOT_GIMPLE_REG_P(variable);
    SET_DECL_ALIGN(local, DECL_ALIGN(variable));
    gimple_add_tmp_var(local);
  }
  return local;
}

// `&local.field` is a constant in the parent and may stand wherever a name may. For a variable that
// is reached through a pointer it needs a name of its own.
tree BlockCopier::translate_constant_address(tree address) {
  poly_int64 offset;
  tree base = get_addr_base_and_unit_offset(TREE_OPERAND(address, 0), &offset);
  auto bound = addresses_.find(base);
  if (bound == addresses_.end())
    return address;
  tree pointer = bound->second, name = make_ssa_name(TREE_TYPE(address));
  gimple *sum = gimple_build_assign(name, POINTER_PLUS_EXPR, pointer, size_int(offset));
  gimple *definition = SSA_NAME_DEF_STMT(pointer);
  if (SSA_NAME_IS_DEFAULT_DEF(pointer)) {
    gimple_stmt_iterator start = gsi_after_labels(target_.entry());
    gsi_insert_before(&start, sum, GSI_NEW_STMT);
  } else {
    gimple_stmt_iterator at = gsi_for_stmt(definition);
    gsi_insert_after(&at, sum, GSI_NEW_STMT);
  }
  return name;
}

} // namespace sidecheck
