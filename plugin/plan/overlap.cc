// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/overlap.h"

#include "plan/flow.h"

namespace sidecheck {
namespace {

constexpr size_t max_tests = 16;
// The shortest loop that the helper could run ahead of.
constexpr long least_useful_trips = 1024;

// Invariant loads at constant distances from each other, such as the fields of one descriptor.
struct Group {
  gimple *store;
  std::vector<gimple *> loads;
  Bytes bytes;
};

// ENSURE makes a guard for an inequality. Addresses are known only modulo 2^precision, so the
// distance must also stay below half of that.
template <class Ensure> Guard apart(const Bytes &written, const Bytes &read, Ensure ensure) {
  Polynomial half = power_of_two(TYPE_PRECISION(sizetype) - 1);
  auto above = [&](const Bytes &upper, const Bytes &lower) {
    Polynomial distance = upper.start - lower.start;
    Guard clear = ensure(distance - lower.size);
    return clear.is_never() ? clear : Guard::all_of({clear, ensure(half - distance)});
  };
  return Guard::any_of({above(read, written), above(written, read)});
}

bool are_plainly_apart(const Bytes &one, const Bytes &other) {
  Polynomial distance = one.start - other.start;
  return distance.is_constant() &&
         (distance.constant() >= other.size || -distance.constant() >= one.size);
}

struct ConflictBytes {
  Bytes read, written;
};

std::optional<ConflictBytes> bytes_in(const Conflict &conflict, Values &values) {
  if (!gimple_assign_single_p(conflict.store) || gimple_clobber_p(conflict.store))
    return std::nullopt;
  auto read = bytes_of(gimple_assign_rhs1(conflict.load), values);
  auto written = bytes_of(gimple_assign_lhs(conflict.store), values);
  if (!read || !written)
    return std::nullopt;
  return ConflictBytes{*read, *written};
}

void add_to_groups(const Conflict &conflict, const Bytes &read, std::vector<Group> &groups) {
  for (Group &group : groups) {
    Polynomial distance = read.start - group.bytes.start;
    if (group.store != conflict.store || !distance.is_constant() || abs(distance.constant()) > 256)
      continue;
    mpz_class first = std::min<mpz_class>(0, distance.constant());
    mpz_class end = std::max<mpz_class>(group.bytes.size, distance.constant() + read.size);
    group.bytes = {group.bytes.start + first, end - first};
    group.loads.push_back(conflict.load);
    return;
  }
  groups.push_back({conflict.store, {conflict.load}, read});
}

} // namespace

// Sound by induction: the first store to change one of the loads would have had its address
// computed from unchanged ones, and so have been where the guard found it.
std::vector<Conflict> disambiguate_stores(ScopeAnalysis &analysis, std::vector<Clause> &clauses,
                                          std::vector<gimple *> &cleared) {
  Scope &scope = analysis.scope;
  Corners corners(analysis, BoundKind::tight);
  std::vector<gimple *> statements;
  std::vector<Conflict> unsettled;
  size_t examined_clauses = 0, examined_cells = 0, examined_statements = 0, tests = 0;
  while ((examined_clauses < clauses.size() || examined_cells < scope.cells().size()) &&
         unsettled.empty()) {
    std::vector<tree> inputs;
    for (; examined_cells < scope.cells().size(); examined_cells++)
      inputs.push_back(scope.cells()[examined_cells].initial);
    for (; examined_clauses < clauses.size(); examined_clauses++)
      clauses[examined_clauses].guard.collect_inputs(analysis.values, inputs);
    for (tree input : inputs)
      scope.trace(input, statements);

    std::vector<Group> groups;
    for (; examined_statements < statements.size(); examined_statements++) {
      gimple *load = statements[examined_statements];
      if (!gimple_assign_load_p(load))
        continue;
      if (scope.is_invariant(gimple_assign_lhs(load)))
        cleared.push_back(load);
      auto read = bytes_of(gimple_assign_rhs1(load), analysis.values);
      for (gimple *store : scope.stores_to_disambiguate(load)) {
        auto written = bytes_of(gimple_assign_lhs(store), analysis.values);
        if (!read || !written)
          unsettled.push_back({load, store});
        else if (!share_base(*read, *written, analysis.values))
          add_to_groups({load, store}, *read, groups);
        // A store that never reaches a cell's first load may still reach a later one.
        else if (scope.leads_cell(load) ? !are_plainly_apart(*read, *written)
                                        : flow_distance(analysis, store, load).has_value())
          groups.push_back({store, {load}, *read});
      }
    }

    for (const Group &group : groups) {
      unsigned first_load = UINT_MAX;
      for (gimple *load : group.loads)
        first_load = std::min(first_load, Layout::position(load));
      unsigned position = std::max(first_load, Layout::position(group.store));
      Bytes written = *bytes_of(gimple_assign_lhs(group.store), analysis.values);
      auto ensure = [&](const Polynomial &form) {
        return corners.ensure_somehow(form, group.store, position);
      };
      Guard guard = ++tests > max_tests ? Guard::never() : apart(written, group.bytes, ensure);
      if (guard.is_never())
        for (gimple *load : group.loads)
          unsettled.push_back({load, group.store});
      clauses.push_back({position, gimple_bb(group.store), std::move(guard)});
    }
  }
  return unsettled;
}

std::optional<mpz_class> known_flow_distance(ScopeAnalysis &analysis, const Conflict &conflict) {
  auto both = bytes_in(conflict, analysis.values);
  if (!both || !(both->read.start - both->written.start).is_constant())
    return std::nullopt;
  return flow_distance(analysis, conflict.store, conflict.load);
}

Clause keep_apart(ScopeAnalysis &analysis, const Conflict &conflict, bool only_before) {
  gimple *load = conflict.load, *store = conflict.store;
  Clause clause{std::max(Layout::position(load), Layout::position(store)), gimple_bb(store),
                Guard::never()};
  auto both = bytes_in(conflict, analysis.values);
  if (!both)
    return clause;
  const Bytes &read = both->read, &written = both->written;
  if (share_base(read, written, analysis.values)) {
    std::optional<mpz_class> distance = flow_distance(analysis, store, load);
    if (!distance && (only_before || !may_overwrite(analysis, store, load))) {
      clause.guard = Guard::always();
      return clause;
    }
    // Two that move in step are apart only in a loop shorter than their distance.
    if ((read.start - written.start).is_constant() && distance.value_or(0) < least_useful_trips)
      return clause;
  }
  // The two run in different iterations, so the load's address waits behind a stand-in until the
  // store's counters are gone.
  Corners corners(analysis, BoundKind::tight);
  Polynomial stand_in = Polynomial::of(corners.defer(read.start, load));
  clause.guard = apart(written, {stand_in, read.size}, [&](const Polynomial &form) {
    return corners.ensure_somehow(form, store, clause.position);
  });
  return clause;
}

} // namespace sidecheck
