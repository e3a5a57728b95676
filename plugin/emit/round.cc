// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/round.h"

#include "emit/strip-mining.h"
#include "model/cfg/blocks.h"
#include "support/quiet-dump.h"

namespace sidecheck {

EmittedRound emit_round(const Round &round) {
  QuietDump quiet;
  EmittedRound emitted{std::vector<HoistEmitter>(round.hoists.begin(), round.hoists.end()),
                       std::vector<AheadEmitter>(round.aheads.begin(), round.aheads.end()),
                       std::vector<PeelingEmitter>(round.peelings.begin(), round.peelings.end())};

  emitted.for_each([](auto &emitter) { emitter.copy_loop(); });
  emitted.for_each([](auto &emitter) { emitter.connect(); });
  for (const StripMiningPlan &plan : round.strip_minings) {
    if (plan.stays)
      emitted.strip_exits.push_back(final_branch(plan.stays->src));
    emit_strip_mining(plan);
  }
  return emitted;
}

} // namespace sidecheck
