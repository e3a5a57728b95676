// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/tuning.h"

#include "emit/profile.h"
#include "support/quiet-dump.h"

namespace sidecheck {
namespace {

// Keeps STORE from being vectorised, by making it volatile: no other way holds for one statement.
void keep_scalar(gimple *store) {
  if (!gimple_bb(store) || !REFERENCE_CLASS_P(gimple_assign_lhs(store)))
    return;
  tree place = unshare_expr(gimple_assign_lhs(store));
  TREE_THIS_VOLATILE(place) = TREE_SIDE_EFFECTS(place) = 1;
  gimple_assign_set_lhs(store, place);
  update_stmt(store);
}

} // namespace

void LoopTuner::note(const Round &round) {
  for (const HoistPlan &plan : round.hoists) {
    for (const Check &check : plan.removed)
      for (Loop *around = check.block()->loop_father; around != loop_outer(plan.context.nest);
           around = loop_outer(around))
        relieved_.insert(around->num);
    scalar_stores_.insert(scalar_stores_.end(), plan.scalar_stores.begin(),
                          plan.scalar_stores.end());
  }
}

void LoopTuner::apply(function *fun, const Options &options) const {
  if (options.enabled(Step::tune))
    std::for_each(scalar_stores_.begin(), scalar_stores_.end(), keep_scalar);
  if (expect_usual_lengths(fun, relieved_)) {
    QuietDump quiet;
    loop_optimizer_finalize(fun);
    rebuild_frequencies();
    loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  }
}

} // namespace sidecheck
