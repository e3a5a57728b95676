// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/snapshot.h"

namespace sidecheck {

Snapshot::Snapshot(function *fun, const Options &options, const Ledger &ledger, const Loads &peeled,
                   Statistics &statistics)
    : layout(fun), dereferenceability(fun, peeled), statistics(statistics),
      may_read_twice(options.mode > Mode::exact) {
  for (const Check &check : find_checks(fun, options)) {
    checks.emplace(check.statement, check);
    if (ledger.is_open(check))
      open_checks.push_back(check);
  }
  std::sort(open_checks.begin(), open_checks.end(), [](const Check &a, const Check &b) {
    return Layout::position(a.statement) < Layout::position(b.statement);
  });
}

std::vector<Check> Snapshot::open_checks_in(const Loop *nest) const {
  auto first =
      std::partition_point(open_checks.begin(), open_checks.end(), [&](const Check &check) {
        return layout.index_of(check.block()) < layout.index_of(nest->header);
      });
  auto last = std::partition_point(first, open_checks.end(), [&](const Check &check) {
    return flow_bb_inside_loop_p(nest, check.block());
  });
  return {first, last};
}

} // namespace sidecheck
