// SPDX-License-Identifier: GPL-3.0-or-later
// Invariant 2: what Sidecheck adds to test checks changes nothing that the program can see.
#pragma once

#include "verify/correspondence.h"

namespace sidecheck::verify {

// For the code that a round of loop placements has added to the function itself.
void verify_guards(const Correspondence &code);

// For the scans and slices that added code calls, or hands to libhelper.
void verify_new_functions(const Correspondence &code);

} // namespace sidecheck::verify
