// SPDX-License-Identifier: GPL-3.0-or-later
#include "passes/loops.h"

#include "emit/removal.h"
#include "emit/round.h"
#include "emit/tuning.h"
#include "plan/schedule.h"

namespace sidecheck {

bool place_by_analysis(function *fun, const Options &options, Ledger &ledger) {
  Schedule schedule(fun, options, ledger);
  std::vector<Check> proved = schedule.prove();
  bool changed = !proved.empty();
  if (changed) {
    remove_checks(proved);
    finish_changes(fun);
  }
  LoopTuner tuner;
  for (Round round; (round = schedule.next_round()).size() > 0; changed = true) {
    tuner.note(round);
    emit_round(round);
    finish_changes(fun);
  }
  schedule.finish();
  tuner.apply(fun, options);
  return changed;
}

} // namespace sidecheck
