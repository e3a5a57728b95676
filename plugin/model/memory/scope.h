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

// A variable in memory, such as a parser's cursor, which a loop reads and assigns at a fixed place.
struct Cell {
  gimple *load; // The first that reads it.
  tree initial; // Stands for what it holds before the loop: a SAVE_EXPR of that load's result.
};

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
  const std::set<edge> &untaken() const { return untaken_; }
  // Whether control can take WAY, which leads to a block of the scope.
  bool may_take(edge way) const;
  // Takes for granted that CHECK passes, as a guard will make sure. Call it before any question.
  void assume_passes(const gimple *check) { passing_.insert(check); }
  bool is_assumed_to_pass(const gimple *check) const { return passing_.count(check) != 0; }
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

  // Lets loads take their values from the scope's own stores. Whoever calls it must show that the
  // other stores miss each of the cells that it has been told of.
  void forward_stores() { forwards_stores_ = extent_ == Extent::nest; }
  // The cell that STATEMENT reads, if it does.
  const Cell *cell_read_by(gimple *statement);
  const std::deque<Cell> &cells() const { return cells_; }
  // Whether LOAD stands for all the loads of a cell.
  bool leads_cell(const gimple *load) const;
  // What CELL holds in STATE, a virtual operand: a value that was stored, the result of a virtual
  // PHI, or its initial value. Null if that is not known.
  tree content_of(const Cell &cell, tree state);
  // Those of LOAD's aliasing stores that a test must show to miss it.
  std::vector<gimple *> stores_to_disambiguate(gimple *load);

private:
  Obstacle examine(tree value);
  bool may_round_otherwise(gimple *statement) const;
  gimple *own_store_to(gimple *load);
  bool runs_before(gimple *store, gimple *load) const;

  Loop *nest_;
  Extent extent_;
  edge entry_;
  std::vector<basic_block> blocks_;
  std::unordered_set<basic_block> members_;
  std::set<edge> untaken_;
  std::unordered_set<const gimple *> passing_;
  std::vector<gimple *> stores_;
  gimple *rounding_setter_ = nullptr; // A statement that may change the rounding mode.
  bool forwards_stores_ = false;
  std::deque<Cell> cells_;
  std::unordered_map<gimple *, std::vector<gimple *>> aliasing_stores_;
  std::unordered_map<gimple *, gimple *> dependences_;
  std::unordered_map<tree, Obstacle> obstacles_;
  std::unordered_map<tree, bool> first_known_;
  unsigned depth_ = 0;
};

} // namespace sidecheck
