// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/proof.h"

namespace sidecheck {

std::vector<Check> provable_checks(const Snapshot &snapshot) {
  Values values(snapshot.layout);
  Prover prover(values, snapshot.checks, snapshot.statistics.proofs);
  std::vector<Check> proved;
  for (const Check &check : snapshot.open_checks) {
    Facts facts = prover.facts_before(check.statement);
    Tests needed = passing_comparisons(check);
    if (std::all_of(needed.begin(), needed.end(), [&](const Comparison &comparison) {
          return prover.proves(condition_of(comparison, values), facts);
        }))
      proved.push_back(check);
  }
  return proved;
}

} // namespace sidecheck
