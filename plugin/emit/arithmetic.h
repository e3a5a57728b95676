// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps the checks of overflow that stay in a changed function as they are in the plain build.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

class Code;
struct Arithmetic;

// Returns the wrapped result of OPERATION, which is binary, and jumps to FAILURE if it overflows.
tree jump_on_overflow(Code &code, const Arithmetic &operation, basic_block failure);

// Two lines may compute the same sum of the same memory. GCC keeps both checks only while a handler
// between them may write that memory. Once those are gone, this keeps the two apart.
void keep_reports_apart(function *fun);

// GCC orders the operands of a sum or product by the numbers of their SSA names, and UBSan prints
// them in that order. Copying a loop makes new names, so this renumbers them to match.
void keep_order_of_operands(function *fun);

// To GCC, UBSan's checked arithmetic has no effect. In the plain build the checks around it keep it
// in its place, and keep its result from being overwritten unread. Once those are gone, this does.
void keep_reports_in_place(function *fun);

// GCC's vectoriser drops some of -ftrapv's traps, once no other check keeps it out of their loop.
// So before it runs, those in the loops of FUN will become branches, which are also faster than
// calls.
void keep_traps_of(function *fun);

void register_trap_pass(const char *plugin_name);

} // namespace sidecheck
