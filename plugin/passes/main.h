// SPDX-License-Identifier: GPL-3.0-or-later
// The main pass, which places every check of a function.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Each function is placed by one of these two.
unsigned place_checks(function *fun);
unsigned place_checks_under_asan(function *fun);

} // namespace sidecheck
