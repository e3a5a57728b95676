// SPDX-License-Identifier: GPL-3.0-or-later
//
//   if (i >= size) {                        if (i >= size)
//     std::cerr << "bad index " << i;   =>    at.failure.0(i);
//     throw std::out_of_range("at");
//   }
//
// The new function is a partial clone, as GCC's own function splitting makes them, so exception
// regions and debug information come along. Unlike those it takes any SSA name as an argument.
#include "emit/failure-path.h"

#include "emit/blocks.h"

namespace sidecheck {
namespace {

// Makes the statements of BLOCKS read each of INPUTS from a copy at the head of the first block.
// The copies are of undefined values: after cloning they show where the parameters belong.
void detach_inputs(const std::vector<basic_block> &blocks, const std::vector<tree> &inputs) {
  const std::unordered_set<basic_block> inside(blocks.begin(), blocks.end());
  gimple_seq copies = nullptr;
  for (tree input : inputs) {
    tree copy = make_ssa_name(TREE_TYPE(input));
    imm_use_iterator uses;
    gimple *user;
    FOR_EACH_IMM_USE_STMT (user, uses, input) {
      if (inside.count(gimple_bb(user)) == 0)
        continue;
      use_operand_p use;
      FOR_EACH_IMM_USE_ON_STMT (use, uses)
        SET_USE(use, copy);
      update_stmt(user);
    }
    tree undefined = get_or_create_ssa_default_def(cfun, create_tmp_reg(TREE_TYPE(input)));
    gimple_seq_add_stmt(&copies, gimple_build_assign(copy, undefined));
  }
  gimple_stmt_iterator head = gsi_start_bb(blocks[0]);
  gsi_insert_seq_before(&head, copies, GSI_SAME_STMT);
}

// In the clone, lets the copies that detach_inputs made read the parameters.
void attach_parameters(tree clone) {
  push_cfun(DECL_STRUCT_FUNCTION(clone));
  basic_block block = single_succ(single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
  gimple_stmt_iterator copy = gsi_start_nondebug_after_labels_bb(block);
  for (tree parameter = DECL_ARGUMENTS(clone); parameter; parameter = DECL_CHAIN(parameter)) {
    gimple_assign_set_rhs1(gsi_stmt(copy), get_or_create_ssa_default_def(cfun, parameter));
    update_stmt(gsi_stmt(copy));
    gsi_next_nondebug(&copy);
  }
  pop_cfun();
}

// The clone inherits all that is known of its parent, of which little holds for it.
void declare_as_handler(tree clone) {
  auto_vec<tree> types;
  for (tree parameter = DECL_ARGUMENTS(clone); parameter; parameter = DECL_CHAIN(parameter))
    types.safe_push(TREE_TYPE(parameter));
  TREE_TYPE(clone) = build_function_type_array(void_type_node, types.length(), types.address());
  TREE_THIS_VOLATILE(clone) = true;
  TREE_READONLY(clone) = DECL_PURE_P(clone) = DECL_LOOPING_CONST_OR_PURE_P(clone) = false;
  DECL_CXX_CONSTRUCTOR_P(clone) = DECL_CXX_DESTRUCTOR_P(clone) = false;
  DECL_DECLARED_INLINE_P(clone) = false;
  DECL_UNINLINABLE(clone) = true;
  tree attributes = copy_list(DECL_ATTRIBUTES(clone));
  for (const char *name : {"hot", "flatten", "warning", "error", "leaf", "simd", "omp declare simd",
                           "omp declare variant base", "symver", "target_clones"})
    attributes = remove_attribute(name, attributes);
  for (const char *name : {"cold", "noinline"})
    attributes = tree_cons(get_identifier(name), NULL_TREE, attributes);
  DECL_ATTRIBUTES(clone) = attributes;
  cgraph_node::get(clone)->frequency = NODE_FREQUENCY_UNLIKELY_EXECUTED;
}

tree clone_blocks(const std::vector<basic_block> &blocks, const std::vector<tree> &inputs) {
  vec<ipa_adjusted_param, va_gc> *parameters = nullptr;
  for (tree input : inputs) {
    ipa_adjusted_param parameter{};
    parameter.op = IPA_PARAM_OP_NEW;
    parameter.type = TYPE_MAIN_VARIANT(TREE_TYPE(input));
    vec_safe_push(parameters, parameter);
  }
  ipa_param_adjustments signature(parameters, -1, /*skip_return=*/true);
  auto_bitmap indices;
  for (basic_block block : blocks)
    bitmap_set_bit(indices, block->index);

  // Between early passes a function has no call-graph edges, but cloning copies them.
  cgraph_node *parent = cgraph_node::get(current_function_decl);
  cgraph_edge::rebuild_edges();
  cgraph_node *clone = parent->create_version_clone_with_body(vNULL, nullptr, &signature, indices,
                                                              blocks[0], "failure");
  parent->remove_callees();
  parent->remove_all_references();
  return clone->decl;
}

} // namespace

bool can_outline_from(function *fun) {
  return tree_versionable_function_p(fun->decl) && !fun->static_chain_decl && !fun->stdarg &&
         !fun->calls_alloca && !fun->calls_setjmp && !fun->has_nonlocal_label &&
         !lookup_attribute("section", DECL_ATTRIBUTES(fun->decl));
}

void outline_failure_path(const FailurePath &path) {
  basic_block caller = path.blocks[0];
  edge into_path = split_before(path.start);
  std::vector<basic_block> blocks = path.blocks;
  blocks[0] = into_path->dest;

  detach_inputs(blocks, path.inputs);
  tree handler = clone_blocks(blocks, path.inputs);
  attach_parameters(handler);
  declare_as_handler(handler);

  auto_vec<tree> arguments;
  for (tree input : path.inputs)
    arguments.safe_push(input);
  gcall *call = gimple_build_call_vec(handler, arguments);
  gimple_set_location(call, gimple_location(path.start));
  gimple_call_set_ctrl_altering(call, true);
  gimple_set_no_warning(call, true); // The path may read an input only where it is set.
  append(caller, call);
  remove_edge(into_path);
}

} // namespace sidecheck
