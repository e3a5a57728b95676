// SPDX-License-Identifier: GPL-3.0-or-later
// The search for one integer solution.
#pragma once

#include "omega/row.h"

#include <vector>

namespace sidecheck::omega {

// Whether ROWS have a solution.  If so, POINT is set to one.
Answer find_point(unsigned variables, const std::vector<Row> &rows, Budget &budget, Point &point);

} // namespace sidecheck::omega
