// SPDX-License-Identifier: GPL-3.0-or-later
// Follows a predicate forward from one point, to see whether a check is then bound to fail. Jump
// threading has not run yet, so `return false` reaches its `assert` through PHIs and variables.
#pragma once

#include "model/behind/predicate.h"

namespace sidecheck::behind {

// Whether PREDICATE fails whenever it takes WAY.
bool dooms(const Survey &survey, const Predicate &predicate, edge way);

// Whether it fails whenever CALL returns the constant RESULT.
bool dooms(const Survey &survey, const Predicate &predicate, gcall *call, tree result);

} // namespace sidecheck::behind
