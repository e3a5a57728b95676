// SPDX-License-Identifier: GPL-3.0-or-later
// Carries out the plans of one round.
#pragma once

#include "emit/ahead.h"
#include "emit/peeling.h"
#include "plan/round.h"

namespace sidecheck {

// What was written. Its blocks and edges are valid until finish_changes(), which must follow.
struct EmittedRound {
  std::vector<HoistEmitter> hoists;
  std::vector<AheadEmitter> aheads;
  std::vector<PeelingEmitter> peelings;
  std::vector<gcond *> strip_exits = {};

  template <class Visit> void for_each(Visit visit) {
    std::for_each(hoists.begin(), hoists.end(), visit);
    std::for_each(aheads.begin(), aheads.end(), visit);
    std::for_each(peelings.begin(), peelings.end(), visit);
  }
};

EmittedRound emit_round(const Round &round);

} // namespace sidecheck
