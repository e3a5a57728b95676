// SPDX-License-Identifier: GPL-3.0-or-later
// Moves a failure path into a cold function of its own.
#pragma once

#include "model/checks/failure-path.h"
#include "support/gcc.h"

namespace sidecheck {

// Whether parts of FUN can be moved to another function.
bool can_outline_from(function *fun);

// Replaces PATH, a part of the current function, by a call. Leaves the old blocks unreachable,
// and dominators and virtual operands out of date.
void outline_failure_path(const FailurePath &path);

} // namespace sidecheck
