// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps UBSan's reports of overflow in a changed function as they are in the plain build.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Two lines may compute the same sum of the same memory. GCC keeps both checks only while a handler
// between them may write that memory. Once those are gone, this keeps the two apart.
void keep_reports_apart(function *fun);

// GCC orders the operands of a sum or product by the numbers of their SSA names, and UBSan prints
// them in that order. Copying a loop makes new names, so this renumbers them to match.
void keep_order_of_operands(function *fun);

} // namespace sidecheck
