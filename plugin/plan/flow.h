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

// Answers for loads and stores anywhere in the current function, in the same loop or not. It takes
// no check to have passed, since one that runs behind may be overtaken.
class FunctionFlow {
public:
  // CHECKS must outlive it.
  FunctionFlow(const Layout &layout, const std::unordered_map<const gimple *, Check> &checks);

  // Whether SINK may touch memory that SOURCE has touched earlier. One is a load and one a store.
  bool may_depend(gimple *source, gimple *sink);

private:
  Statistics statistics_;
  Values values_;
  Prover prover_;
  bool is_reducible_ = true;
};

} // namespace sidecheck
