// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/outline.h"

#include "emit/blocks.h"

namespace sidecheck {
namespace {

// The space keeps users from writing it.
constexpr const char *outlined_attribute = "sidecheck outlined";

// GCC analyses a new function between two others, when it has freed the default bitmap obstack, and
// may yet allocate there. So each keeps that obstack alive until its own passes run.
unsigned obstack_holders = 0;

tree declare(tree parent, tree name, tree result_type, std::vector<tree> parameter_types) {
  location_t location = DECL_SOURCE_LOCATION(parent);
  tree type = build_function_type_array(result_type, static_cast<int>(parameter_types.size()),
                                        parameter_types.data());

  tree decl = build_decl(location, FUNCTION_DECL, name, type);
  SET_DECL_ASSEMBLER_NAME(decl, name);
  TREE_STATIC(decl) = TREE_USED(decl) = DECL_ARTIFICIAL(decl) = DECL_UNINLINABLE(decl) = 1;
  DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT(decl) = 1;
  DECL_FUNCTION_SPECIFIC_TARGET(decl) = DECL_FUNCTION_SPECIFIC_TARGET(parent);
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION(decl) = DECL_FUNCTION_SPECIFIC_OPTIMIZATION(parent);
  DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(outlined_attribute), NULL_TREE, NULL_TREE);
  if (tree exempt = lookup_attribute("no_sanitize", DECL_ATTRIBUTES(parent)))
    DECL_ATTRIBUTES(decl) =
        tree_cons(TREE_PURPOSE(exempt), TREE_VALUE(exempt), DECL_ATTRIBUTES(decl));

  tree result = build_decl(location, RESULT_DECL, NULL_TREE, result_type);
  DECL_ARTIFICIAL(result) = DECL_IGNORED_P(result) = 1;
  DECL_CONTEXT(result) = decl;
  DECL_RESULT(decl) = result;

  tree *last = &DECL_ARGUMENTS(decl);
  for (tree parameter_type : parameter_types) {
    tree parameter = build_decl(location, PARM_DECL, NULL_TREE, parameter_type);
    DECL_ARTIFICIAL(parameter) = DECL_IGNORED_P(parameter) = TREE_USED(parameter) = 1;
    DECL_ARG_TYPE(parameter) = parameter_type;
    DECL_CONTEXT(parameter) = decl;
    *last = parameter;
    last = &DECL_CHAIN(parameter);
  }
  return decl;
}

} // namespace

bool is_outlined(tree decl) {
  return lookup_attribute(outlined_attribute, DECL_ATTRIBUTES(decl)) != NULL_TREE;
}

void let_go_of_obstack() {
  if (obstack_holders == 0)
    return;
  obstack_holders--;
  bitmap_obstack_release(nullptr);
}

NewFunction::NewFunction(const char *suffix, tree result_type,
                         const std::vector<tree> &parameter_types, profile_count count, Users users)
    : parent_(cfun),
      decl_(declare(cfun->decl,
                    users == Users::parent ? clone_function_name_numbered(cfun->decl, suffix)
                                           : clone_function_name_numbered("sidecheck", suffix),
                    result_type, parameter_types)),
      users_(users) {
  push_cfun(nullptr);
  entry_ = init_lowered_empty_function(decl_, true, count);
  remove_edge(single_succ_edge(entry_));
  cfun->curr_properties = parent_->curr_properties;
  cfun->can_throw_non_call_exceptions = parent_->can_throw_non_call_exceptions;
  cfun->can_delete_dead_exceptions = parent_->can_delete_dead_exceptions;
  cfun->after_inlining = parent_->after_inlining;
  cfun->function_start_locus = cfun->function_end_locus = DECL_SOURCE_LOCATION(decl_);
  profile_status_for_fn(cfun) = profile_status_for_fn(parent_);
  for (tree parameter = DECL_ARGUMENTS(decl_); parameter; parameter = DECL_CHAIN(parameter))
    parameters_.push_back(get_or_create_ssa_default_def(cfun, parameter));
}

basic_block NewFunction::new_block(profile_count count) {
  return new_block_after(EXIT_BLOCK_PTR_FOR_FN(cfun)->prev_bb, count);
}

basic_block NewFunction::returning(tree value, profile_count count) {
  basic_block block = new_block(count);
  append(block, gimple_build_return(value));
  make_single_succ_edge(block, EXIT_BLOCK_PTR_FOR_FN(cfun), 0);
  return block;
}

tree NewFunction::finish() {
  delete_unreachable_blocks();
  update_max_bb_count();
  calculate_dominance_info(CDI_DOMINATORS);
  loops_state_set(LOOPS_NEED_FIXUP);
  fix_loop_structure(nullptr);
  mark_virtual_operands_for_renaming(cfun);
  update_ssa(TODO_update_ssa);
  free_dominance_info(CDI_DOMINATORS);

  obstack_holders++;
  bitmap_obstack_initialize(nullptr);
  cgraph_node::add_new_function(decl_, true);
  cgraph_node *node = cgraph_node::get(decl_), *parent = cgraph_node::get(parent_->decl);
  node->count = ENTRY_BLOCK_PTR_FOR_FN(cfun)->count;
  // The hooks that see a new function expect an edge for each indirect call.
  cgraph_edge::rebuild_edges();
  // The linker then drops it with its parent. Before inlining, a private member of the group would
  // keep the parent from being inlined.
  if (users_ == Users::parent && symtab->state == EXPANSION && parent->get_comdat_group())
    node->add_to_same_comdat_group(parent);
  pop_cfun();
  return decl_;
}

} // namespace sidecheck
