// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/count/census.h"

#include "emit/count/counters.h"
#include "model/cfg/blocks.h"
#include "plan/reasons.h"
#include "report/files.h"
#include "report/source-text.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

// A marker holds its check's number, from 1, in its subcode: copies keep that, and no pass uses it.
constexpr size_t most_checks = 0xffff;

bool is_marker(const gimple *statement) {
  return gimple_nop_p(statement) && statement->subcode != 0;
}

void insert_marker(const Check &check, size_t number) {
  if (number == 0 || number > most_checks)
    return;
  gimple *marker = gimple_build_nop();
  marker->subcode = number;
  gimple_stmt_iterator it = gsi_for_stmt(check.statement);
  gsi_insert_before(&it, marker, GSI_SAME_STMT);
}

void remove_statement(gimple *statement) {
  gimple_stmt_iterator it = gsi_for_stmt(statement);
  gsi_remove(&it, true);
}

// The blocks of GUARD's tests, from the first.
std::vector<basic_block> blocks_of(const EmittedGuard &guard) {
  std::vector<basic_block> blocks = {guard.start};
  for (size_t next = 0; next < blocks.size(); next++)
    for (edge onward : blocks[next]->succs)
      if (onward != guard.passed && onward->dest != guard.failed->src && !has(blocks, onward->dest))
        blocks.push_back(onward->dest);
  return blocks;
}

} // namespace

Census::Census(const Options &options, Ledger &ledger)
    : options_(options), ledger_(ledger),
      is_active_(options.count && POINTER_SIZE == 64 && targetm.have_tls) {
  if (!is_active_)
    return;
  std::vector<Check> checks = find_checks(cfun, options);
  std::map<location_t, size_t> number_at;
  for (const Check &check : checks)
    if (ledger.holds(check)) {
      tallies_.push_back({&ledger.verdict(check), {}, {}});
      number_at[check.location()] = tallies_.size();
      insert_marker(check, tallies_.size());
    }
  // AddressSanitizer has put its tests in the fallback loops of the main pass too.
  for (const Check &check : checks)
    if (!ledger.holds(check) && check.kind == Kind::address)
      insert_marker(check, number_at[check.location()]);
}

Census::Tally &Census::tally_of(const Verdict &verdict) {
  return tallies_.at(&verdict - ledger_.verdicts().data());
}

gimple *Census::mark(gimple_stmt_iterator position) {
  markers_.push_back(gimple_build_nop());
  gsi_insert_before(&position, markers_.back(), GSI_SAME_STMT);
  return markers_.back();
}

void Census::note_guards(const EmittedRound &round) {
  for (const HoistEmitter &hoist : round.hoists) {
    if (!is_active_ || !hoist.guard().failed || hoist.plan().removed.empty())
      continue;
    WatchedGuard &guard = guards_.emplace_back();
    guard.loop = name_of(hoist.plan().context.nest);
    for (const Check &check : hoist.plan().removed)
      guard.checks.push_back(&ledger_.verdict(check));
    for (basic_block block : blocks_of(hoist.guard()))
      if (gcond *branch = final_branch(block)) {
        edge failure = find_edge(block, hoist.guard().failed->src);
        int flag = failure ? failure->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE) : 0;
        guard.tests.push_back(
            {branch, flag, source_text(branch, flag == EDGE_FALSE_VALUE, hoist.guard().needs)});
      }
  }
}

// A marker that still has its check is taken out, since the check itself now marks the position.
void Census::note_copies() {
  if (!is_active_)
    return;
  std::unordered_map<gimple *, Kind> checks;
  for (const Check &check : find_checks(cfun, options_))
    checks[check.statement] = check.kind;
  std::vector<gimple *> needless;
  for (basic_block block : reverse_postorder_of(cfun)) {
    gimple *marker = nullptr;
    for_each_statement(block, [&](gimple *statement) {
      if (is_marker(statement)) {
        marker = statement;
        tallies_.at(marker->subcode - 1).reached.push_back(marker);
        markers_.push_back(marker);
      } else if (auto check = checks.find(statement);
                 marker && check != checks.end() &&
                 check->second == tallies_.at(marker->subcode - 1).verdict->kind) {
        Tally &tally = tallies_.at(marker->subcode - 1);
        tally.ran.push_back(tally.reached.back() = statement);
        markers_.pop_back();
        needless.push_back(std::exchange(marker, nullptr));
      }
    });
  }
  std::for_each(needless.begin(), needless.end(), remove_statement);
}

// The program skips a predicate whose job it has sent, so its checks are reached where it starts.
// So are those that protect the job's operands, which the sending code repeats.
void Census::note_jobs(const behind::BehindPlan &plan) {
  if (!is_active_)
    return;
  std::unordered_map<gimple *, gimple *> starts;
  for (const behind::Job &job : plan.jobs) {
    gimple *start = mark(gsi_after_labels(job.predicate.region.head));
    for (const std::vector<Check> *checks : {&job.predicate.checks, &job.predicate.kept_checks})
      for (const Check &check : *checks)
        starts[check.statement] = start;
  }
  for (Tally &tally : tallies_)
    for (gimple *&place : tally.reached)
      if (auto found = starts.find(place); found != starts.end())
        place = found->second;
}

bool Census::count() {
  if (!is_active_)
    return false;
  bool has_changed = write_counts_before_sudden_exits();
  if (tallies_.empty())
    return has_changed;
  std::unordered_set<gimple *> statements;
  for (Tally &tally : tallies_) {
    // Such a check runs wherever it is reached, in whatever form it has been given.
    if (tally.verdict->placement == Placement::main)
      tally.ran = tally.reached;
    statements.insert(tally.reached.begin(), tally.reached.end());
    statements.insert(tally.ran.begin(), tally.ran.end());
  }
  std::map<const Test *, gimple *> failures;
  for (WatchedGuard &guard : guards_) {
    // Cleaning up deletes a test whose outcome is plain.
    erase_if(guard.tests, [](const Test &test) { return !gimple_bb(test.branch); });
    for (const Test &test : guard.tests)
      for (edge onward : gimple_bb(test.branch)->succs)
        if (onward->flags & test.failing_flag) {
          statements.insert(failures[&test] = mark(gsi_after_labels(split_edge(onward))));
          statements.insert(guard.tests.front().branch);
          break;
        }
  }

  Counters counters(statements, find_checks(cfun, options_));
  auto append = [&](std::vector<unsigned> &numbers, const std::vector<gimple *> &places) {
    for (gimple *place : places)
      if (std::optional<unsigned> number = counters.number_of(place))
        numbers.push_back(*number);
  };
  for (const Tally &tally : tallies_) {
    CheckCounters &own = tally.verdict->counters.emplace();
    append(own.reached, tally.reached);
    append(own.ran, tally.ran);
  }
  for (const WatchedGuard &guard : guards_) {
    GuardCounters own{guard.loop, {}, {}, {}, {}};
    for (const Test &test : guard.tests)
      if (failures.count(&test) != 0)
        append(own.tests.emplace_back(TestCounters{test.condition, {}}).failed, {failures[&test]});
    if (own.tests.empty())
      continue;
    append(own.entered, {guard.tests.front().branch});
    for (const Verdict *verdict : guard.checks) {
      append(own.reached, tally_of(*verdict).reached);
      append(own.ran, tally_of(*verdict).ran);
    }
    guard.checks.front()->counters->guard = std::move(own);
  }

  std::filesystem::path path = counts_path(options_.report_directory, ledger_.verdicts());
  for (const Tally &tally : tallies_) {
    tally.verdict->counters->file = path.filename();
    tally.verdict->counters->size = counters.size();
  }
  // A build system's trial program is run, but has no rows.
  if (counters.size() > 0 && !is_probe())
    counters.emit(path);
  std::for_each(markers_.begin(), markers_.end(), remove_statement);
  return true;
}

} // namespace sidecheck
