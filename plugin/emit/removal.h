// SPDX-License-Identifier: GPL-3.0-or-later
// Takes checks out of code that is known to pass them.
#pragma once

#include "model/checks/check.h"

namespace sidecheck {

struct Arithmetic;

// Makes STATEMENT yield OPERATION as computed in the unsigned type of its result, which never
// traps.
void compute_unsigned(gimple *statement, const Arithmetic &operation);

// STATEMENT has no result, and does not end its block.
void delete_statement(gimple *statement);

// CHECKS are in program order. Leaves the CFG and virtual operands to be cleaned up.
void remove_checks(const std::vector<Check> &checks);

} // namespace sidecheck
