// SPDX-License-Identifier: GPL-3.0-or-later
#include "passes/loops.h"

#include "emit/marks.h"
#include "emit/removal.h"
#include "emit/round.h"
#include "emit/tuning.h"
#include "plan/schedule.h"
#include "verify/verify.h"

namespace sidecheck {

bool place_by_analysis(function *fun, const Options &options, Ledger &ledger) {
  Schedule schedule(fun, options, ledger);
  std::vector<Check> proved = schedule.prove();
  bool changed = !proved.empty();
  if (changed) {
    const verify::Baseline before;
    remove_checks(proved);
    verify::verify_loops(before, marks_of_proofs(proved));
    finish_changes(fun);
  }
  LoopTuner tuner;
  for (Round round; (round = schedule.next_round()).size() > 0; changed = true) {
    tuner.note(round);
    const verify::Baseline before;
    const EmittedRound emitted = emit_round(round);
    verify::verify_loops(before, marks_of(emitted));
    finish_changes(fun);
  }
  schedule.finish();
  tuner.apply(fun, options);
  return changed;
}

} // namespace sidecheck
