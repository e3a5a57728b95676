// SPDX-License-Identifier: GPL-3.0-or-later
// The pass runs just before expansion, so that every other pass sees plain accesses to a variable.
#include "emit/thread-state.h"

#include "emit/blocks.h"
#include "model/cfg/blocks.h"

namespace sidecheck {
namespace {

// The initial-exec sequence, which leaves the address in operand 0 and may use operand 1.
#ifdef TARGET_80387
constexpr const char *find_thread_state =
    "{movq sidecheck_thread@gottpoff(%%rip), %0|mov %0, QWORD PTR sidecheck_thread@gottpoff[rip]}"
    "\n\t{addq %%fs:0, %0|add %0, QWORD PTR fs:0}";
#else
constexpr const char *find_thread_state =
    "adrp %0, :gottprel:sidecheck_thread\n\tldr %0, [%0, #:gottprel_lo12:sidecheck_thread]"
    "\n\tmrs %1, tpidr_el0\n\tadd %0, %0, %1";
#endif

// The statement is volatile, so GCC neither reuses its result nor moves it across a call.
tree find_before(gimple_stmt_iterator position) {
  tree address = make_ssa_name(ptr_type_node);
  vec<tree, va_gc> *outputs = nullptr;
  vec_safe_push(outputs, asm_operand("=r", address));
  vec_safe_push(outputs, asm_operand("=r", make_ssa_name(ptr_type_node)));
  gasm *statement = gimple_build_asm_vec(find_thread_state, nullptr, outputs, nullptr, nullptr);
  gimple_asm_set_volatile(statement, true);
  for (tree output : *outputs)
    SSA_NAME_DEF_STMT(TREE_VALUE(output)) = statement;
  gimple_set_location(statement, gimple_location(gsi_stmt(position)));
  gsi_insert_before(&position, statement, GSI_SAME_STMT);
  return address;
}

// The operand of STATEMENT that reads or writes a field of STATE, or null.
tree *access_to(tree state, gimple *statement) {
  if (!gimple_assign_single_p(statement))
    return nullptr;
  for (tree *place : {gimple_assign_lhs_ptr(statement), gimple_assign_rhs1_ptr(statement)})
    if (TREE_CODE(*place) == MEM_REF && get_base_address(*place) == state)
      return place;
  return nullptr;
}

// ADDRESS is the one that holds on entry to BLOCK, if any. Returns the one that holds at its end.
tree redirect_accesses(basic_block block, tree state, tree address) {
  for (auto it = gsi_start_bb(block); !gsi_end_p(it); gsi_next(&it)) {
    gimple *statement = gsi_stmt(it);
    if (is_gimple_call(statement) || gimple_code(statement) == GIMPLE_ASM) {
      address = NULL_TREE;
    } else if (tree *place = access_to(state, statement)) {
      address = address ? address : find_before(it);
      *place = copy_node(*place);
      TREE_OPERAND(*place, 0) = address;
      update_stmt(statement);
    }
  }
  return address;
}

} // namespace

unsigned find_thread_state_afresh(function *fun) {
  tree name = maybe_get_identifier("sidecheck_thread");
  symtab_node *state = name ? symtab_node::get_for_asmname(name) : nullptr;
  if (!state)
    return 0;

  std::vector<tree> at_end(last_basic_block_for_fn(fun));
  for (basic_block block : reverse_postorder_of(fun)) {
    // The address is kept only where every way in has the same. A loop's back edge has none yet.
    tree address = at_end[EDGE_PRED(block, 0)->src->index];
    for (edge incoming : block->preds)
      address = at_end[incoming->src->index] == address ? address : NULL_TREE;
    at_end[block->index] = redirect_accesses(block, state->decl, address);
  }
  return 0;
}

} // namespace sidecheck
