// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/round.h"

#include "support/quiet-dump.h"

namespace sidecheck {

EmittedRound emit_round(const Round &round) {
  QuietDump quiet;
  EmittedRound emitted{std::vector<HoistEmitter>(round.hoists.begin(), round.hoists.end()),
                       std::vector<AheadEmitter>(round.aheads.begin(), round.aheads.end()),
                       std::vector<PeelingEmitter>(round.peelings.begin(), round.peelings.end())};
  auto for_each_emitter = [&](auto step) {
    std::for_each(emitted.hoists.begin(), emitted.hoists.end(), step);
    std::for_each(emitted.aheads.begin(), emitted.aheads.end(), step);
    std::for_each(emitted.peelings.begin(), emitted.peelings.end(), step);
  };
  for_each_emitter([](auto &emitter) { emitter.copy_loop(); });
  for_each_emitter([](auto &emitter) { emitter.connect(); });
  return emitted;
}

} // namespace sidecheck
