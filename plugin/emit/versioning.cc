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
#include "emit/removal.h"
#include "emit/warnings.h"
#include "support/quiet-dump.h"

namespace sidecheck {
namespace {

// No guard is trusted to fail only in a program that is about to: the fallback must be as fast as
// the plain build's loop, so GCC must find it hot.
profile_probability fallback_probability() {
  return profile_probability::guessed_always().apply_scale(1, 12);
}

} // namespace

Check LoopCopy::copy_of(Check check) const {
  check.statement = statements.at(check.statement);
  if (check.is_branch()) {
    edge if_true, if_false;
    extract_true_false_edges_from_block(check.block(), &if_true, &if_false);
    check.failure = (check.failure->flags & EDGE_TRUE_VALUE) ? if_true : if_false;
    check.success = other_successor(check.failure);
  }
  return check;
}

LoopCopy copy_loop(Loop *nest, profile_probability probability) {
  initialize_original_copy_tables();
  basic_block choice;
  Loop *fallback =
      loop_version(nest, boolean_true_node, &choice, profile_probability::always(),
                   profile_probability::never(), probability.invert(), probability, true);
  gcc_assert(fallback);
  LoopCopy copy{fallback, {}, {}};
  for (basic_block block : blocks_in(nest)) {
    auto copied = gsi_start_nondebug_after_labels_bb(copy.blocks[block] = get_bb_copy(block));
    for (auto it = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(it);
         gsi_next_nondebug(&it), gsi_next_nondebug(&copied))
      copy.statements[gsi_stmt(it)] = gsi_stmt(copied);
  }
  free_original_copy_tables();
  silence_fallback(fallback);
  silence_stores(nest);
  return copy;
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

HoistEmitter::HoistEmitter(const HoistPlan &plan) : plan_(plan) {
  write_routines_for(plan.guard);
}

void HoistEmitter::copy_loop() {
  if (!plan_.needs_copy())
    return;
  fallback_ = sidecheck::copy_loop(plan_.context.nest, fallback_probability());
}

void HoistEmitter::connect() {
  const HoistPlan &plan = plan_;
  Loop *nest = plan.context.nest;
  edge within = plan.context.iteration_entry;
  auto [start, onward] = open_edge(within ? within : loop_preheader_edge(nest));
  guard_.start = start;
  GuardEmitter emitter(plan.context, start);
  basic_block failed = fallback_.loop ? new_block_after(start, profile_count::zero()) : nullptr;
  if (failed)
    emitter.require(plan.guard, failed,
                    within ? profile_probability::very_likely() : fallback_probability().invert());
  std::vector<tree> values;
  values.reserve(plan.preloads.size());
  for (gimple *load : plan.preloads)
    values.push_back(emitter.first_value(gimple_assign_lhs(load)));
  emitter.note_success();
  if (failed) {
    enter_fallback(failed, fallback_.loop, within ? nest : nullptr);
    guard_.failed = single_succ_edge(failed);
  }
  for (size_t i = 0; i < values.size(); i++) {
    gimple_stmt_iterator it = gsi_for_stmt(plan.preloads[i]);
    gimple_assign_set_rhs_from_tree(&it, values[i]);
    update_stmt(gsi_stmt(it));
  }
  guard_.needs = emitter.needs();
  guard_.inequalities = emitter.inequalities();
  guard_.passed = fall_into(emitter.block(), onward);
  onward->count = emitter.block()->count;

  remove_checks(plan.removed);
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
