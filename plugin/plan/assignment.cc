// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/assignment.h"

#include <algorithm>

namespace sidecheck {
namespace {

// A check that never runs still pays for data that do.
constexpr double least_ratio = 1e-12;

} // namespace

std::vector<Assignment> assign(const std::vector<Contender> &checks, const std::vector<Datum> &data,
                               bool all_go) {
  std::vector<Assignment> assignments(checks.size(), {true, 0});
  for (bool has_moved = true; has_moved;) {
    std::vector<double> sharing(data.size(), 0);
    for (size_t k = 0; k < checks.size(); k++)
      if (assignments[k].goes_to_helper)
        for (size_t i : checks[k].data)
          sharing[i] += std::max(checks[k].ratio, least_ratio);

    // Leaving only ever raises the others' DCC, so the order in which checks leave does not matter.
    has_moved = false;
    for (size_t k = 0; k < checks.size(); k++) {
      if (!assignments[k].goes_to_helper)
        continue;
      double dcc = 0;
      for (size_t i : checks[k].data)
        dcc += std::max(data[i].ratio, least_ratio) / sharing[i] * data[i].cost;
      assignments[k] = {all_go || checks[k].aec - dcc > 0, dcc};
      has_moved |= !assignments[k].goes_to_helper;
    }
  }
  return assignments;
}

} // namespace sidecheck
