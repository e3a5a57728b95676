// SPDX-License-Identifier: GPL-3.0-or-later
// Puts questions about GIMPLE's loads and stores to the dependence analysis.
#pragma once

#include "plan/survey.h"

namespace sidecheck {

// The memory that a reference covers.
struct Bytes {
  Polynomial start; // Modulo 2^precision.
  mpz_class size;
};

std::optional<Bytes> bytes_of(tree reference, Values &values);

// Whether both are offsets from one pointer, by amounts that cannot wrap the address space.
bool share_base(const Bytes &a, const Bytes &b, const Values &values);

// Whether LOAD may read what STORE wrote earlier in the scope. The two must share a base.
bool may_flow(ScopeAnalysis &analysis, gimple *store, gimple *load);
// The stores of an innermost loop that must stay scalar once its checks are gone. In a loop that
// swaps neighbours, GCC would store each pair as a vector, and the next iteration's load of the
// overlapping pair would stall: the check-free copy would run far slower than the original.
std::vector<gimple *> stores_that_would_stall(ScopeAnalysis &analysis, Loop *inner);

// Whether the two may touch the same memory, in either order.
bool may_meet(ScopeAnalysis &analysis, gimple *store, gimple *load);

} // namespace sidecheck
