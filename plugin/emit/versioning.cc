// SPDX-License-Identifier: GPL-3.0-or-later
// A guard for a nest, and one for each iteration:
//
//        guard ------.              header <-.
//          |         |               /  \    |
//       preloads     |            exit  guard --> fallback, at its header
//          |         |                   |   |
//        loop     fallback              body-'
//          '----.----'
#include "emit/versioning.h"

#include "emit/blocks.h"
#include "emit/guard.h"
#include "emit/warnings.h"
#include "support/quiet-dump.h"

namespace sidecheck {
namespace {

void remove_call(gimple *call) {
  gimple_stmt_iterator it = gsi_for_stmt(call);
  unlink_stmt_vdef(call);
  gsi_remove(&it, true);
  release_defs(call);
}

// The barrier that opens a contract_assert is part of that check, and would stop the vectoriser.
void remove_checkpoint_before(gimple *branch) {
  gimple_stmt_iterator it = gsi_for_stmt(branch);
  while (!gsi_end_p(it) && !gimple_vdef(gsi_stmt(it)))
    gsi_prev(&it);
  if (!gsi_end_p(it) && is_observable_checkpoint(gsi_stmt(it)))
    remove_call(gsi_stmt(it));
}

} // namespace

profile_probability fallback_probability(const HoistPlan &plan) {
  return plan.is_exact ? profile_probability::guessed_never()
                       : profile_probability::guessed_always().apply_scale(1, 12);
}

Loop *copy_loop(Loop *nest, profile_probability probability, const std::function<void()> &inspect) {
  initialize_original_copy_tables();
  basic_block choice;
  Loop *fallback =
      loop_version(nest, boolean_true_node, &choice, profile_probability::always(),
                   profile_probability::never(), probability.invert(), probability, true);
  gcc_assert(fallback);
  inspect();
  free_original_copy_tables();
  silence_fallback(fallback);
  silence_stores(nest);
  return fallback;
}

void enter_fallback(basic_block from, Loop *fallback, Loop *resumed) {
  edge entry = loop_preheader_edge(fallback);
  fall_into(from, entry->src);
  entry->src->count = from->count;
  loops_state_set(LOOPS_NEED_FIXUP);
  if (!resumed)
    return;
  gphi_iterator original = gsi_start_phis(resumed->header);
  for (auto it = gsi_start_phis(fallback->header); !gsi_end_p(it);
       gsi_next(&it), gsi_next(&original))
    SET_USE(PHI_ARG_DEF_PTR_FROM_EDGE(it.phi(), entry), gimple_phi_result(original.phi()));
}

void emit_hoist(const HoistPlan &plan, Loop *fallback) {
  const Scope &scope = plan.analysis->scope;
  bool is_nest = scope.extent() == Extent::nest;
  auto [start, onward] = open_edge(is_nest ? loop_preheader_edge(scope.nest()) : scope.entry());
  GuardEmitter emitter(*plan.analysis, start);
  if (fallback) {
    basic_block failed = new_block_after(start, profile_count::zero());
    emitter.require(plan.guard, failed,
                    is_nest ? fallback_probability(plan).invert()
                            : profile_probability::very_likely());
    enter_fallback(failed, fallback, is_nest ? nullptr : scope.nest());
  }

  std::vector<tree> values;
  values.reserve(plan.preloads.size());
  for (gimple *load : plan.preloads)
    values.push_back(emitter.first_value(gimple_assign_lhs(load)));
  for (size_t i = 0; i < values.size(); i++) {
    gimple_stmt_iterator it = gsi_for_stmt(plan.preloads[i]);
    gimple_assign_set_rhs_from_tree(&it, values[i]);
    update_stmt(gsi_stmt(it));
  }
  fall_into(emitter.block(), onward);
  onward->count = emitter.block()->count;

  for (const Check &check : plan.removed)
    remove_check(check);
}

void keep_scalar(gimple *store) {
  if (!gimple_bb(store) || !REFERENCE_CLASS_P(gimple_assign_lhs(store)))
    return;
  tree place = unshare_expr(gimple_assign_lhs(store));
  TREE_THIS_VOLATILE(place) = TREE_SIDE_EFFECTS(place) = 1;
  gimple_assign_set_lhs(store, place);
  update_stmt(store);
}

void remove_check(const Check &check) {
  if (!check.is_branch()) {
    remove_call(check.statement);
    return;
  }
  if (check.kind == Kind::contract)
    remove_checkpoint_before(check.statement);
  auto *branch = as_a<gcond *>(check.statement);
  if (check.success->flags & EDGE_TRUE_VALUE)
    gimple_cond_make_true(branch);
  else
    gimple_cond_make_false(branch);
  update_stmt(branch);
}

void finish_changes(function *fun) {
  QuietDump quiet;
  free_dominance_info(CDI_DOMINATORS);
  loop_optimizer_finalize(fun);
  loops_state_set(fun, LOOPS_NEED_FIXUP);
  mark_virtual_operands_for_renaming(fun);
  cleanup_tree_cfg(TODO_update_ssa);
  loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  calculate_dominance_info(CDI_DOMINATORS);
}

} // namespace sidecheck
