// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/swaps.h"

#include "plan/flow.h"

namespace sidecheck {

std::vector<gimple *> stores_that_would_stall(ScopeAnalysis &analysis, Loop *inner) {
  constexpr size_t max_accesses = 16;
  std::vector<std::pair<gimple *, Bytes>> loads, stores;
  for (basic_block block : analysis.snapshot.layout.blocks_of(inner))
    for (auto it = gsi_start_bb(block); analysis.scope.contains(block) && !gsi_end_p(it);
         gsi_next(&it)) {
      gimple *access = gsi_stmt(it);
      if (!gimple_assign_single_p(access) || !gimple_vuse(access) ||
          gimple_has_volatile_ops(access))
        continue;
      tree place = gimple_store_p(access) ? gimple_assign_lhs(access) : gimple_assign_rhs1(access);
      auto &accesses = gimple_store_p(access) ? stores : loads;
      if (REFERENCE_CLASS_P(place) && is_gimple_reg_type(TREE_TYPE(place)) &&
          accesses.size() < max_accesses)
        if (auto bytes = bytes_of(place, analysis.values))
          accesses.emplace_back(access, *bytes);
    }

  auto find_at = [](const auto &accesses, const Polynomial &address) -> gimple * {
    for (const auto &[access, bytes] : accesses)
      if (bytes.start == address)
        return access;
    return nullptr;
  };
  std::vector<gimple *> found;
  for (const auto &[store, bytes] : stores) {
    Polynomial next = bytes.start + bytes.size;
    gimple *neighbour = find_at(stores, next);
    if (neighbour && find_at(loads, next) && find_at(loads, bytes.start) &&
        feeds_next_iteration(analysis, {store, neighbour}))
      found.push_back(store);
  }
  return found;
}

} // namespace sidecheck
