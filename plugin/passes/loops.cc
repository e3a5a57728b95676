// SPDX-License-Identifier: GPL-3.0-or-later
#include "passes/loops.h"

#include "emit/marks.h"
#include "emit/overflow-branches.h"
#include "emit/overflow-reports.h"
#include "emit/removal.h"
#include "emit/repeated-reports.h"
#include "emit/retention.h"
#include "emit/round.h"
#include "emit/tuning.h"
#include "plan/schedule.h"
#include "verify/verify.h"

namespace sidecheck {

bool place_by_analysis(function *fun, const Options &options, Ledger &ledger, Census &census) {
  Schedule schedule(fun, options, ledger);
  Retention retention(fun, options);
  std::vector<Check> proved = schedule.prove();
  bool changed = !proved.empty();
  if (changed) {
    const verify::Baseline before;
    retention.note_proofs(proved);
    remove_checks(proved);
    verify::verify_loops(before, marks_of_proofs(proved));
    finish_changes(fun);
  }
  const RepeatedReports reports(fun);
  LoopTuner tuner;
  for (Round round; (round = schedule.next_round()).size() > 0; changed = true) {
    tuner.note(round);
    const verify::Baseline before;
    retention.note_plans(round);
    EmittedRound emitted = emit_round(round);
    retention.note_emitted(emitted);
    verify::verify_loops(before, marks_of(emitted));
    census.note_guards(emitted);
    finish_changes(fun);
  }
  schedule.finish();
  retention.apply();
  if (changed) {
    reports.note_copies();
    keep_reports_apart(fun);
    keep_order_of_operands(fun);
    keep_traps();
  }
  tuner.apply(fun, options);
  return changed;
}

} // namespace sidecheck
