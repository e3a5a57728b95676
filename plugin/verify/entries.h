// SPDX-License-Identifier: GPL-3.0-or-later
// The ways into a check-free copy, which are the first half of invariant 1, and the ways out of one
// that runs under a watermark, which are invariant 4.
#pragma once

#include "verify/correspondence.h"

namespace sidecheck::verify {

void verify_entry(const Correspondence &code, const CheckFreeCopy &copy);

void verify_letting_go(const Correspondence &code);

} // namespace sidecheck::verify
