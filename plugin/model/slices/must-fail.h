// SPDX-License-Identifier: GPL-3.0-or-later
// Follows a predicate forward from one point, to see whether a check is then bound to fail. Jump
// threading has not run yet, so `return false` reaches its `assert` through PHIs and variables.
//
// It must fail before it gets to another loop or call: a part of a divided job may end there.
#pragma once

#include "model/slices/predicate.h"

namespace sidecheck::behind {

// Whether PREDICATE fails whenever it takes WAY.
bool must_fail(const FunctionInfo &info, const Predicate &predicate, edge way);

// Whether it fails whenever CALL returns the constant RESULT.
bool must_fail(const FunctionInfo &info, const Predicate &predicate, gcall *call, tree result);

} // namespace sidecheck::behind
