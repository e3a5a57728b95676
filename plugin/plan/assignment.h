// SPDX-License-Identifier: GPL-3.0-or-later
// Decides which checks go to the helper, by weighing what a check costs to evaluate (AEC) against
// its share of what its data cost to send (DCC). Includes no GCC header.
//
//     ratioASS[i] = sum of ratio(check j) over the helper's checks j that use datum i
//     DCC(k)      = sum over k's data i of  ratio(datum i) / ratioASS[i] * Cost(datum i)
#pragma once

#include <cstddef>
#include <vector>

namespace sidecheck {

// Something that is sent, or a join. A ratio is a frequency; costs are in cycles.
struct Datum {
  double ratio, cost;
};

struct Contender {
  double ratio, aec;
  std::vector<size_t> data; // Distinct indices.
};

struct Assignment {
  bool goes_to_helper;
  double dcc; // For a check that stays, as it was when the check dropped out.
};

// A check goes if AEC - DCC > 0. One that stays no longer shares the cost of its data, so this is
// repeated until nothing moves. With ALL_GO set, only the DCC is of interest.
std::vector<Assignment> assign(const std::vector<Contender> &checks, const std::vector<Datum> &data,
                               bool all_go = false);

} // namespace sidecheck
