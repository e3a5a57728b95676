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
// Whether the two may touch the same memory, in either order.
bool may_meet(ScopeAnalysis &analysis, gimple *store, gimple *load);

} // namespace sidecheck
