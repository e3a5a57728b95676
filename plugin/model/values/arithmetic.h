// SPDX-License-Identifier: GPL-3.0-or-later
// Arithmetic that is tested for overflow, in whichever of GCC's three forms: UBSan's internal
// calls, the operators under -ftrapv, and __builtin_add_overflow with its kin.
#pragma once

#include "model/values/comparison.h"

namespace sidecheck {

// `first CODE second` on unbounded integers, whose result is meant to fit TYPE.
struct Arithmetic {
  tree_code code;     // PLUS_EXPR, MINUS_EXPR, MULT_EXPR or ABS_EXPR.
  tree first, second; // The second is null for ABS_EXPR.
  tree type;
};

// Whether STATEMENT is arithmetic that UBSan tests, on any type.
bool reports_overflow(const gimple *statement);

// Whether STATEMENT calls abort() if it overflows, as under -ftrapv.
bool traps_on_overflow(const gimple *statement);

// The operation of STATEMENT, if it is on scalars and either reports an overflow or traps on one.
std::optional<Arithmetic> checked_arithmetic(const gimple *statement);

// The same, or the operation of a built-in whose wrapped result STATEMENT takes. An operand that is
// narrower than that result comes as a conversion.
std::optional<Arithmetic> wrapped_arithmetic(const gimple *statement);

// Under -ftrapv an operation that cannot overflow is done without sign, so that it does not trap.
// Its result has this name, which no variable can have.
inline constexpr const char *in_range_name = "in range";

// The signed operation whose result STATEMENT takes back from such a name.
std::optional<Arithmetic> arithmetic_in_range(const gimple *statement);

// What all holds just if OPERATION does not overflow. The left side of each test is the operation
// in a type that is wide enough for any result; nothing if the target has no such type.
std::optional<Tests> does_not_overflow(const Arithmetic &operation);

// The same, if COMPARISON says that the flag of a built-in is zero.
std::optional<Tests> overflow_tests_in(const Comparison &comparison);

// Whether EXPRESSION is such a left side.
bool is_widened_arithmetic(tree expression);

} // namespace sidecheck
