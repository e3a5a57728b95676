// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/behind/window.h"

#include "model/cfg/tail-calls.h"
#include "model/slices/cycles.h"

#include "tree-affine.h"

namespace sidecheck::behind {
namespace {

// A test before each store must be lost among the rest of the loop's work.
constexpr double least_cycles_per_test = 30;

class ForwardSearch {
public:
  ForwardSearch(const FunctionInfo &info, Interference &interference, const Predicate &predicate,
                const std::vector<LazyRead> &reads, const StatementSet &moving)
      : info_(info), interference_(interference), predicate_(predicate), reads_(reads),
        moving_(moving) {}

  Window run();

private:
  struct Conflict {
    Access write;
    size_t read;
  };

  std::vector<Conflict> conflicts_of(gimple *statement) const;
  bool is_fence(gimple *statement) const;
  std::vector<Overlap> tests_for(const std::vector<Conflict> &conflicts, class loop *loop) const;
  bool add_join(Join join, const std::vector<Conflict> &conflicts);
  bool may_enter(edge entry);
  bool may_pass(gimple *statement);
  void scan(gimple_stmt_iterator it);
  void follow(edge onward);

  const FunctionInfo &info_;
  Interference &interference_;
  const Predicate &predicate_;
  const std::vector<LazyRead> &reads_;
  const StatementSet &moving_;
  Window window_;
  std::vector<basic_block> queue_;
  std::unordered_set<basic_block> seen_;
  std::unordered_set<class loop *> tested_on_entry_;
};

std::vector<ForwardSearch::Conflict> ForwardSearch::conflicts_of(gimple *statement) const {
  std::vector<Conflict> conflicts;
  if (reads_.empty() || !gimple_vdef(statement) || info_.effects(statement).is_fence)
    return conflicts;
  // Once the budget is spent, every store counts as a conflict.
  bool can_ask = info_.spend(reads_.size());
  for (const Access &write : writes_of(statement))
    if (!predicate_.is_private(write))
      for (size_t i = 0; i < reads_.size(); i++)
        if (!can_ask || interference_.must_precede(predicate_, reads_[i].access, write))
          conflicts.push_back({write, i});
  return conflicts;
}

bool ForwardSearch::is_fence(gimple *statement) const {
  Effects effects = info_.effects(statement);
  // A failure path that may read anything may print errno.
  auto may_report = [](const LazyRead &read) {
    Effects reader = effects_of(read.access.statement);
    return read.access.is_unlimited() && (reader.is_fence || reader.may_fail);
  };
  if (effects.sets_errno && std::any_of(reads_.begin(), reads_.end(), may_report))
    return true;
  // A join after a tail call would make it a plain call. A recursion may overflow the stack, and
  // then libhelper could not report a check that has failed.
  return effects.is_fence || effects.is_recursive || is_tail_call(statement);
}

// Returns no tests if one of the ranges is unknown.
std::vector<Overlap> ForwardSearch::tests_for(const std::vector<Conflict> &conflicts,
                                              class loop *loop) const {
  std::vector<Overlap> tests;
  for (const Conflict &conflict : conflicts) {
    if (conflicts.size() > max_overlap_tests || !reads_[conflict.read].range ||
        gimple_clobber_p(conflict.write.statement))
      return {};
    std::optional<AddressRange> written =
        loop ? range_of(conflict.write, info_.bounds_on_entry_to(loop))
             : range_of(conflict.write, Availability::in_place());
    if (!written || !is_worth_testing(conflict.write, *written, reads_[conflict.read]))
      return {};
    tests.push_back({conflict.read, *written});
  }
  return tests;
}

// Returns whether the job may still be pending afterwards.
bool ForwardSearch::add_join(Join join, const std::vector<Conflict> &conflicts) {
  join.runs = info_.runs(join.block());
  for (const Conflict &conflict : conflicts)
    window_.disturbed.insert(conflict.read);
  window_.joins.push_back(std::move(join));
  return !window_.joins.back().tests.empty();
}

// A join in an innermost loop would keep it from being vectorised, so its stores are dealt with on
// entry. Returns whether the job may still be pending in the loop.
bool ForwardSearch::may_enter(edge entry) {
  class loop *loop = entry->dest->loop_father;
  if (reads_.empty() || loop->inner || loop->header != entry->dest ||
      flow_bb_inside_loop_p(loop, entry->src) ||
      flow_bb_inside_loop_p(loop, predicate_.region.head))
    return true;
  std::vector<Conflict> conflicts;
  bool is_moving = true;
  double iteration_cycles = 0;
  for (basic_block block : blocks_in(loop))
    for_each_statement(block, [&](gimple *statement) {
      for (const Conflict &conflict : conflicts_of(statement))
        conflicts.push_back(conflict);
      is_moving &= moving_.count(statement) != 0;
      iteration_cycles += cycles(statement);
    });
  if (conflicts.empty() || is_moving)
    return true;
  Join join;
  join.on_entry = entry;
  join.cause = conflicts.front().write.statement;
  join.tests = tests_for(conflicts, loop);
  if (join.tests.empty() && !tests_for(conflicts, nullptr).empty() &&
      iteration_cycles >= least_cycles_per_test * static_cast<double>(conflicts.size()))
    return true;
  tested_on_entry_.insert(loop);
  return add_join(std::move(join), conflicts);
}

bool ForwardSearch::may_pass(gimple *statement) {
  Join join;
  join.before = join.cause = statement;
  join.is_fence = is_fence(statement);
  if (join.is_fence)
    return add_join(std::move(join), {});
  if (tested_on_entry_.count(gimple_bb(statement)->loop_father) != 0)
    return true;
  std::vector<Conflict> conflicts = conflicts_of(statement);
  if (conflicts.empty())
    return true;
  join.tests = tests_for(conflicts, nullptr);
  return add_join(std::move(join), conflicts);
}

void ForwardSearch::scan(gimple_stmt_iterator it) {
  basic_block block = gsi_bb(it);
  for (; !gsi_end_p(it); gsi_next_nondebug(&it)) {
    gimple *statement = gsi_stmt(it);
    bool may_be_skipped = moving_.count(statement) != 0;
    if (!may_pass(statement) && !may_be_skipped)
      return;
    if (!may_be_skipped)
      window_.cycles += info_.runs(block) * cycles(statement);
    window_.streams |= statement == predicate_.checks.front().statement;
  }
  for (edge onward : block->succs)
    follow(onward);
}

void ForwardSearch::follow(edge onward) {
  // Whatever may throw is a fence.
  if ((onward->flags & EDGE_EH) || onward->dest == EXIT_BLOCK_PTR_FOR_FN(cfun) ||
      !seen_.insert(onward->dest).second)
    return;
  if (info_.starts_fatal_path(onward->dest)) {
    Join join;
    join.failure = onward->dest;
    window_.joins.push_back(join);
  } else if (may_enter(onward)) {
    queue_.push_back(onward->dest);
  }
}

Window ForwardSearch::run() {
  const Region &region = predicate_.region;
  if (region.is_single_call()) {
    gimple_stmt_iterator rest = gsi_for_stmt(region.leader);
    gsi_next_nondebug(&rest);
    scan(rest);
  } else {
    follow(region.exits.front());
  }
  for (size_t next = 0; next < queue_.size(); next++)
    scan(gsi_start_nondebug_after_labels_bb(queue_[next]));
  window_.cycles /= std::max(info_.runs(region.head), 1e-9);
  return std::move(window_);
}

} // namespace

bool is_worth_testing(const Access &write, const AddressRange &written, const LazyRead &read) {
  auto precedes = [](tree end, tree start) {
    poly_int64 gap;
    aff_tree difference, other;
    tree_to_aff_combination(start, sizetype, &difference);
    tree_to_aff_combination(end, sizetype, &other);
    aff_combination_scale(&other, -1);
    aff_combination_add(&difference, &other);
    return aff_combination_const_p(&difference) && difference.offset.to_shwi(&gap) &&
           known_ge(gap, 0);
  };
  std::vector<tree> ours = origins_of(write), theirs = origins_of(read.access);
  return std::find_first_of(ours.begin(), ours.end(), theirs.begin(), theirs.end()) == ours.end() ||
         precedes(written.high, read.range->low) || precedes(read.range->high, written.low);
}

const void *Join::place() const {
  return before     ? static_cast<const void *>(before)
         : on_entry ? static_cast<const void *>(on_entry)
                    : failure;
}

Window window_after(const FunctionInfo &info, Interference &interference,
                    const Predicate &predicate, const std::vector<LazyRead> &reads,
                    const StatementSet &moving) {
  return ForwardSearch(info, interference, predicate, reads, moving).run();
}

} // namespace sidecheck::behind
