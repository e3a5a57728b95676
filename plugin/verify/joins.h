// SPDX-License-Identifier: GPL-3.0-or-later
// Invariant 3: a job is joined before anything that it must not be overtaken by.
#pragma once

#include "verify/correspondence.h"

namespace sidecheck::verify {

void verify_joins(const Correspondence &code, const JobMarks &job);

} // namespace sidecheck::verify
