// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/data-scans.h"

#include "plan/flow.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr size_t max_streams = 16;

// How far the address of LOAD moves in each iteration, if that is its own size either way.
std::optional<long> unit_step(gimple *load, Loop *nest, Values &values) {
  std::optional<Bytes> bytes = bytes_of(gimple_assign_rhs1(load), values);
  if (!bytes || bytes->start.degree_in(values.counter(nest)) != 1)
    return std::nullopt;
  Polynomial step = bytes->start.coefficient(values.counter(nest));
  if (!step.is_constant() || abs(step.constant()) != bytes->size)
    return std::nullopt;
  return step.constant().get_si();
}

bool reads_whole_integer(gimple *load) {
  if (!gimple_assign_load_p(load) || TREE_CODE(gimple_assign_lhs(load)) != SSA_NAME ||
      gimple_has_volatile_ops(load) ||
      reverse_storage_order_for_component_p(gimple_assign_rhs1(load)))
    return false;
  tree type = TREE_TYPE(gimple_assign_lhs(load));
  return TREE_CODE(type) == INTEGER_TYPE && is_modelled(type) && type_has_mode_precision_p(type);
}

} // namespace

std::vector<gimple *> scannable_loads(const Snapshot &snapshot, Loop *nest) {
  std::vector<gimple *> loads;
  if (sanitizes_memory() || POINTER_SIZE != 64)
    return loads;
  for (basic_block block : snapshot.layout.blocks_of(nest))
    for (auto it = gsi_start_bb(block); !gsi_end_p(it); gsi_next(&it))
      if (reads_whole_integer(gsi_stmt(it)) && dominated_by_p(CDI_DOMINATORS, nest->latch, block))
        loads.push_back(gsi_stmt(it));
  // The step is seen only where no subscript wraps, which a plan will have to make sure of.
  Scope scope(snapshot.layout, nest, Extent::nest);
  for (const Check &check : snapshot.open_checks_in(nest))
    scope.assume_passes(check.statement);
  Values values(snapshot.layout, &scope);
  erase_if(loads, [&](gimple *load) { return !unit_step(load, nest, values); });
  loads.resize(std::min(loads.size(), max_streams));
  return loads;
}

DataScans::DataScans(ScopeAnalysis &analysis, const std::vector<gimple *> &loads)
    : analysis_(analysis) {
  Values &values = analysis.values;
  values.assume_strip(loads);
  for (gimple *load : loads)
    streams_.push_back(
        {load, *values.atom(values.value(gimple_assign_lhs(load)).atoms()[0]).extremes, {}});
}

gimple *DataScans::add_scans_for(Clause &clause, std::vector<Clause> &clauses) {
  GuardContext used;
  used.add_operands(clause.guard, analysis_.values);
  for (Stream &stream : streams_) {
    if (used.operands.count(stream.extremes.magnitude) +
            used.operands.count(stream.extremes.deficit) ==
        0)
      continue;
    if (!stream.position && !add_scan(stream, clauses))
      return stream.load;
    clause.position = std::max(clause.position, *stream.position);
  }
  return nullptr;
}

bool DataScans::add_scan(Stream &stream, std::vector<Clause> &clauses) {
  gimple *load = stream.load;
  Values &values = analysis_.values;
  Scope &scope = analysis_.scope;
  std::optional<long> step = unit_step(load, scope.nest(), values);
  if (!step || !scope.contains(gimple_bb(load)) || scope.has_too_many_aliasing_stores(load))
    return false;
  AtomId counter = values.counter(scope.nest());
  Polynomial first = bytes_of(gimple_assign_rhs1(load), values)->start.coefficient(counter, 0);
  Corners corners(analysis_, BoundKind::tight);
  Guard addressable = corners.to_evaluate(first, load);
  std::optional<Corners::Limit> last = corners.greatest(Polynomial::of(counter), load);
  std::optional<Tests> reached = analysis_.anticipation.to_reach(load);
  if (addressable.is_never() || !last || !reached)
    return false;
  // A loop that tests at its end runs at least once, which gives a second and constant candidate.
  erase_if(last->candidates,
           [&](const Polynomial &one) { return one == 0 && last->candidates.size() > 1; });
  if (last->candidates.size() != 1)
    return false;

  for (gimple *store : scope.aliasing_stores(load))
    if (clauses.emplace_back(keep_apart(analysis_, {load, store}, true)).guard.is_never())
      return false;
  auto scan =
      std::make_shared<DataScan>(DataScan{TREE_TYPE(gimple_assign_lhs(load)), first,
                                          last->candidates[0] + 1, *step < 0, stream.extremes});
  stream.position = Layout::position(load);
  clauses.push_back(
      {*stream.position, gimple_bb(load),
       Guard::all_of({Guard::of(*reached), addressable, last->guard, Guard::of(scan)})});
  return true;
}

} // namespace sidecheck
