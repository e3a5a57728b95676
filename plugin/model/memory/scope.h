// SPDX-License-Identifier: GPL-3.0-or-later
// The code that one guard speaks for, and which of its values are known at its start.
//
// To GCC most bounds are not invariant: `v.size()` is a load behind an earlier check. Here a value
// is invariant if it is computed from values that are, and from memory that no store of the scope
// reaches. A store that only may reach it is an aliasing store, which a run-time test can clear.
#pragma once

#include "model/cfg/layout.h"
#include "support/gcc.h"

namespace sidecheck {

enum class Extent {
  nest,      // All iterations of a loop.
  iteration, // One iteration, less a header that only tests for the end.
};

// What a value's definition reads. Nothing if a guard cannot repeat it.
std::optional<std::vector<tree>> repeatable_inputs(tree value);

// The edge from NEST's header into its body, if the header only tests for the end. Another copy of
// the loop can run such a header again.
edge first_edge_of_body(Loop *nest);

class Scope {
public:
  // Why a value varies: the statement at the root, and the store if that is a load.
  struct Obstacle {
    gimple *source = nullptr;
    gimple *store = nullptr;

    explicit operator bool() const { return source != nullptr; }
  };

  // Blocks that only the edges in UNTAKEN lead to are left out.
  Scope(const Layout &layout, Loop *nest, Extent extent, const std::set<edge> &untaken = {});

  Loop *nest() const { return nest_; }
  Extent extent() const { return extent_; }
  // Where the guard goes.
  edge entry() const { return entry_; }
  const std::vector<basic_block> &blocks() const { return blocks_; }
  bool contains(basic_block block) const { return members_.count(block) != 0; }
  // Whether all the iterations of INNER lie within the scope.
  bool spans(const Loop *inner) const;

  // Whether the guard can use NAME, which is defined outside the loop, as it is.
  bool is_at_hand(tree name) const;

  // False for an invariant VALUE, provided that the aliasing stores of its loads are cleared.
  Obstacle why_variant(tree value);
  bool is_invariant(tree value) { return !why_variant(value); }
  // Invariant with no aliasing store.
  bool is_steady(tree value);
  // Whether the guard can compute what VALUE will be in the first iteration of each loop around
  // the block USE.
  bool knows_first(tree value, basic_block use);

  // Adds the statements of the scope that computing VALUE repeats, inputs first.
  void trace(tree value, std::vector<gimple *> &statements) const;

  // The stores that may write what LOAD reads.
  const std::vector<gimple *> &aliasing_stores(gimple *load);
  // Then the list is cut short.
  bool has_too_many_aliasing_stores(gimple *load);
  // Gives up clearing STORE, which makes LOAD vary.
  void assume_dependence(gimple *load, gimple *store);

private:
  Obstacle examine(tree value);
  bool runs_before(gimple *store, gimple *load) const;

  Loop *nest_;
  Extent extent_;
  edge entry_;
  std::vector<basic_block> blocks_;
  std::unordered_set<basic_block> members_;
  std::vector<gimple *> stores_;
  std::unordered_map<gimple *, std::vector<gimple *>> aliasing_stores_;
  std::unordered_map<gimple *, gimple *> dependences_;
  std::unordered_map<tree, Obstacle> obstacles_;
  std::unordered_map<tree, bool> first_known_;
  unsigned depth_ = 0;
};

} // namespace sidecheck
