// SPDX-License-Identifier: GPL-3.0-or-later
// Summarises the functions of a compilation, callees first.
#pragma once

#include "gcc.h"

namespace sidecheck::behind {

// Leaves each summary, and any footprints, in attributes of the function.
void summarise_functions();

} // namespace sidecheck::behind
