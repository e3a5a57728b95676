// SPDX-License-Identifier: GPL-3.0-or-later
// A quick look at where a check's condition comes from. It spares most functions all of `behind`.
#pragma once

#include "model/checks/check.h"

namespace sidecheck::behind {

// Those of CHECKS that may rest on the private result of a loop, a call or floating-point
// arithmetic.
std::vector<Check> possibly_costly(const std::vector<Check> &checks);

} // namespace sidecheck::behind
