// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/data-scans.h"

#include "model/cfg/blocks.h"
#include "plan/flow.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr size_t max_streams = 16;

constexpr long longest_span = 256;

// The bytes that a stream covers in one iteration, and how they move.
struct Sweep {
  Polynomial first;
  long step, span;
};

// Nothing unless LOADS are neighbours that move in step. With IS_WHOLE, they must leave no gaps.
std::optional<Sweep> sweep_of(const Stream &loads, bool is_whole, Loop *nest, Values &values) {
  tree type = TREE_TYPE(gimple_assign_lhs(loads.front()));
  long size = int_size_in_bytes(type);
  std::optional<Bytes> leader = bytes_of(gimple_assign_rhs1(loads.front()), values);
  AtomId counter = values.counter(nest);
  if (!leader || leader->start.degree_in(counter) != 1)
    return std::nullopt;
  auto in_elements = [&](const Polynomial &bytes) {
    return bytes.is_constant() && abs(bytes.constant()) <= longest_span &&
           bytes.is_multiple_of(size);
  };
  Polynomial step = leader->start.coefficient(counter);
  if (!in_elements(step))
    return std::nullopt;
  long stride = std::abs(step.constant().get_si()), low = 0, high = 0;
  std::set<long> lanes;
  for (gimple *load : loads) {
    std::optional<Bytes> bytes = bytes_of(gimple_assign_rhs1(load), values);
    if (!bytes || !types_compatible_p(type, TREE_TYPE(gimple_assign_lhs(load))) ||
        !in_elements(bytes->start - leader->start))
      return std::nullopt;
    long offset = (bytes->start - leader->start).constant().get_si();
    low = std::min(low, offset);
    high = std::max(high, offset);
    lanes.insert((offset % stride + stride) % stride);
  }
  if (high - low > longest_span || (is_whole && static_cast<long>(lanes.size()) * size != stride))
    return std::nullopt;
  return Sweep{leader->start.coefficient(counter, 0) + mpz_class(low), step.constant().get_si(),
               high - low + size};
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

std::vector<Stream> scannable_streams(const Snapshot &snapshot, Loop *nest) {
  std::vector<gimple *> loads;
  if (sanitizes_guards() || POINTER_SIZE != 64)
    return {};
  for (basic_block block : snapshot.layout.blocks_of(nest))
    for (gimple *statement : statements_in(block))
      if (reads_whole_integer(statement) && dominated_by_p(CDI_DOMINATORS, nest->latch, block))
        loads.push_back(statement);
  // The step is seen only where no subscript wraps, which a plan will have to make sure of.
  Scope scope(snapshot.layout, nest, Extent::nest);
  for (const Check &check : snapshot.open_checks_in(nest))
    scope.assume_passes(check.statement);
  Values values(snapshot.layout, &scope);
  std::vector<Stream> streams;
  for (gimple *load : loads) {
    auto joins = [&](Stream stream) {
      stream.push_back(load);
      return sweep_of(stream, false, nest, values).has_value();
    };
    if (auto stream = std::find_if(streams.begin(), streams.end(), joins); stream != streams.end())
      stream->push_back(load);
    else if (streams.size() < max_streams && joins({}))
      streams.push_back({load});
  }
  erase_if(streams, [&](const Stream &stream) { return !sweep_of(stream, true, nest, values); });
  return streams;
}

DataScans::DataScans(ScopeAnalysis &analysis, const std::vector<Stream> &streams)
    : analysis_(analysis) {
  analysis.values.assume_strip();
  for (const Stream &stream : streams)
    sources_.push_back({stream, analysis.values.assume_scanned(stream), {}});
}

gimple *DataScans::add_scans_for(Clause &clause, std::vector<Clause> &clauses) {
  GuardContext used;
  used.add_operands(clause.guard, analysis_.values);
  for (Source &source : sources_) {
    if (used.operands.count(source.extremes.magnitude) == 0 &&
        used.operands.count(source.extremes.deficit) == 0)
      continue;
    if (!source.position && !add_scan(source, clauses))
      return source.loads.front();
    clause.position = std::max(clause.position, *source.position);
  }
  return nullptr;
}

bool DataScans::add_scan(Source &source, std::vector<Clause> &clauses) {
  gimple *load = source.loads.front();
  Values &values = analysis_.values;
  Scope &scope = analysis_.scope;
  std::optional<Sweep> sweep = sweep_of(source.loads, true, scope.nest(), values);
  if (!sweep || !scope.contains(gimple_bb(load)))
    return false;
  AtomId counter = values.counter(scope.nest());
  Corners corners(analysis_, BoundKind::tight);
  Guard addressable = corners.to_evaluate(sweep->first, load);
  std::optional<Corners::Limit> last = corners.greatest(Polynomial::of(counter), load);
  std::optional<Tests> reached = analysis_.anticipation.to_reach(load);
  if (addressable.is_never() || !last || !reached)
    return false;
  // A loop that tests at its end runs at least once, which gives a second and constant candidate.
  erase_if(last->candidates,
           [&](const Polynomial &one) { return one == 0 && last->candidates.size() > 1; });
  if (last->candidates.size() != 1)
    return false;

  for (gimple *member : source.loads) {
    if (scope.has_too_many_aliasing_stores(member))
      return false;
    for (gimple *store : scope.aliasing_stores(member))
      if (clauses.emplace_back(keep_apart(analysis_, {member, store}, true)).guard.is_never())
        return false;
  }
  auto scan = std::make_shared<DataScan>(DataScan{TREE_TYPE(gimple_assign_lhs(load)), sweep->first,
                                                  last->candidates[0], sweep->step, sweep->span,
                                                  source.extremes});
  source.position = Layout::position(load);
  clauses.push_back(
      {*source.position, gimple_bb(load),
       Guard::all_of({Guard::of(*reached), addressable, last->guard, Guard::of(scan)})});
  return true;
}

} // namespace sidecheck
