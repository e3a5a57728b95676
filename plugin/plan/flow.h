// SPDX-License-Identifier: GPL-3.0-or-later
// Puts questions about GIMPLE's loads and stores to the dependence analysis.
#pragma once

#include "plan/snapshot.h"

namespace sidecheck {

// The memory that a reference covers.
struct Bytes {
  Polynomial start; // Modulo 2^precision.
  mpz_class size;
};

std::optional<Bytes> bytes_of(tree reference, Values &values);

// Whether both are offsets from one pointer, by amounts that cannot wrap the address space.
bool share_base(const Bytes &a, const Bytes &b, const Values &values);

// If LOAD may read what STORE wrote earlier in the scope, the fewest iterations of the scope's own
// loop that lie between them. The two must share a base.
std::optional<mpz_class> flow_distance(ScopeAnalysis &analysis, gimple *store, gimple *load);

// Whether STORE may overwrite what LOAD has read. The two must share a base.
bool may_overwrite(ScopeAnalysis &analysis, gimple *store, gimple *load);

// Whether the innermost loop around ACCESSES carries a dependence to its very next iteration.
bool feeds_next_iteration(ScopeAnalysis &analysis, std::initializer_list<gimple *> accesses);

} // namespace sidecheck
