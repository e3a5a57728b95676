// SPDX-License-Identifier: GPL-3.0-or-later
// 1. From the last check to the first, finds the region around it that saves the most.
// 2. Chooses each job's transport, joins and early send, and gathers the jobs of a loop into
//    strips.
// 3. Assigns. A check that stays is pinned, and its job is planned again without it.
#include "plan/behind/plan.h"

#include "model/effects/recursion.h"
#include "model/slices/costs.h"
#include "plan/behind/estimates.h"
#include "plan/behind/reasons.h"
#include "plan/behind/strips.h"
#include "plan/behind/transport.h"
#include "support/containers.h"

namespace sidecheck::behind {
namespace {

// No one wrote such a check's predicate, so what else keeps it from the helper is beside the point.
bool is_always_cheap(const Check &check) {
  return is_sanitizer_report(check.handler) || check.kind == Kind::overflow;
}

constexpr size_t max_jobs = 128;
constexpr int max_revisions = 3;
constexpr double max_operand_words = 512;

void dump_obstacle(const char *subject, basic_block head, Obstacle obstacle) {
  if (!dump_file || !(dump_flags & TDF_DETAILS) || !obstacle)
    return;
  fprintf(dump_file, "behind: %s block %d is stopped by ", subject, head->index);
  print_gimple_stmt(dump_file, obstacle.statement, 0);
}

class Planner {
public:
  Planner(const FunctionInfo &info, Ledger &ledger)
      : info_(info), interference_(info), ledger_(ledger) {}

  BehindPlan run(const std::vector<Check> &open, const std::vector<Check> &seeds);

private:
  bool is_open(const Check &check) const { return open_.count(check.statement) != 0; }
  bool is_clear_of_jobs(const Region &region) const;
  bool is_clear_of_failure_paths(const Predicate &predicate) const;
  bool keeps_stores_in_order(const Predicate &predicate);
  double net_gain(const Predicate &predicate) const;
  std::optional<Predicate> best_predicate(const Check &seed);
  void consider(const Check &seed);
  bool revise(const std::vector<CheckGroup> &assigned, bool may_retry);
  void record(const std::vector<CheckGroup> &assigned);
  void give_up(const Check &check);
  void keep(const Check &check, double aec, double dcc, const std::string &reason);

  const FunctionInfo &info_;
  Interference interference_;
  Ledger &ledger_;
  BehindPlan plan_;
  StatementSet open_, seeds_, pinned_, taken_;
  unsigned last_scattering_ = 0; // A position.
};

// Taken statements keep regions apart, but a head need have none.
bool Planner::is_clear_of_jobs(const Region &region) const {
  auto starts_within = [](const Region &inner, const Region &outer) {
    return !inner.leader && has(outer.blocks, inner.head);
  };
  return std::none_of(plan_.jobs.begin(), plan_.jobs.end(), [&](const Job &job) {
    return starts_within(region, job.predicate.region) ||
           starts_within(job.predicate.region, region);
  });
}

// Setting a job apart splits its blocks, which another's slice must copy whole.
bool Planner::is_clear_of_failure_paths(const Predicate &predicate) const {
  return std::none_of(plan_.jobs.begin(), plan_.jobs.end(), [&](const Job &job) {
    return has(job.predicate.failure_blocks, predicate.region.head) ||
           has(predicate.failure_blocks, job.predicate.region.head);
  });
}

// A predicate that stores by index must not run before an earlier check has refused a bad one. It
// would if it stayed while that check went, or as the newer job, which the owner runs first.
bool Planner::keeps_stores_in_order(const Predicate &predicate) {
  bool scatters = predicate.scatters();
  if (scatters)
    last_scattering_ = std::max(last_scattering_, predicate.position());
  return predicate.position() >= last_scattering_ &&
         (plan_.jobs.empty() || !(scatters || plan_.jobs.front().predicate.scatters()));
}

double Planner::net_gain(const Predicate &predicate) const {
  // Where values would do, reading in place only risks an early join.
  constexpr double lone_read_penalty = 50;
  double gain = saved_cycles(info_, predicate) - costs::job - operand_cycles(predicate);
  for (const Access &read : predicate.reads)
    if (read.reference && !predicate.region.repeats(gimple_bb(read.statement)) &&
        gain < costs::join)
      gain -= lone_read_penalty;
  return gain * info_.runs(predicate.region.head);
}

// A larger region has the helper repeat the branches that control the check. With a smaller one the
// main thread keeps them, and the job itself is the flag that says which way they went.
std::optional<Predicate> Planner::best_predicate(const Check &seed) {
  CheckStatus status = {[&](const Check &check) { return is_open(check); },
                        [&](const Check &check) { return pinned_.count(check.statement) != 0; }};
  Regions regions = regions_around(info_, seed, taken_);
  dump_obstacle("a larger region around", seed.block(), regions.obstacle);
  std::optional<Predicate> best;
  std::optional<std::string> reason = reason_for(seed, regions.obstacle);
  for (const Region &region : regions.candidates) {
    if (!is_clear_of_jobs(region))
      continue;
    Obstacle obstacle;
    std::optional<Predicate> found =
        partition_region(info_, region, seed, status, taken_, obstacle);
    dump_obstacle("the region from", region.head, obstacle);
    if (std::optional<std::string> cause = reason_for(seed, obstacle))
      reason = cause;
    if (found && is_clear_of_failure_paths(*found) &&
        operand_cycles(*found) <= max_operand_words * costs::word &&
        (!best || net_gain(*found) > net_gain(*best)))
      best = std::move(found);
  }
  if (!best && !info_.spend(0))
    give_up(seed);
  else if (!best && reason && !is_always_cheap(seed))
    ledger_.verdict(seed).reason = *reason;
  return best;
}

// In a loop it is of more use to know why the check was not hoisted.
void Planner::give_up(const Check &check) {
  if (!loop_outer(check.block()->loop_father))
    ledger_.verdict(check).reason = "its function is past the budget for analysing predicates";
}

void Planner::keep(const Check &check, double aec, double dcc, const std::string &reason) {
  pinned_.insert(check.statement);
  if (!is_open(check))
    return;
  Verdict &verdict = ledger_.verdict(check);
  verdict.aec = aec;
  verdict.dcc = dcc;
  // For a cheap check in a loop it is of more use to know why it was not hoisted.
  if (aec > costs::job || !loop_outer(check.block()->loop_father))
    verdict.reason = reason;
}

void Planner::consider(const Check &seed) {
  if (taken_.count(seed.statement) != 0 || pinned_.count(seed.statement) != 0 ||
      seeds_.count(seed.statement) == 0)
    return;
  if (seed.outcome != Outcome::ends_process) {
    // In a loop the check's reason for not being hoisted matters more.
    std::string &reason = ledger_.verdict(seed).reason;
    if (is_always_cheap(seed))
      return;
    if (!loop_outer(seed.block()->loop_father))
      reason = "its " + handler_that(seed.outcome);
    else if (seed.outcome == Outcome::exits && info_.options().mode == Mode::fenced)
      reason += ", and its " + handler_that(seed.outcome);
    return;
  }
  if (plan_.jobs.size() >= max_jobs || !info_.spend(0)) {
    give_up(seed);
    return;
  }
  std::optional<Predicate> predicate = best_predicate(seed);
  if (!predicate)
    return;
  // No sharing of data brings the cost below this.
  double aec = saved_cycles(info_, *predicate), dcc = costs::job + operand_cycles(*predicate);
  if (info_.options().enabled(Step::assign) && aec <= costs::tag) {
    keep(seed, aec, dcc, too_cheap(aec, dcc));
    return;
  }
  if (may_be_recursive(current_function_decl)) {
    keep(seed, aec, dcc, aec > 2 * dcc ? recursion_reason : too_cheap(aec, dcc));
    return;
  }
  if (!keeps_stores_in_order(*predicate)) {
    keep(seed, aec, dcc,
         "it and another check could run out of order, and one of them stores by index");
    return;
  }
  taken_.insert(predicate->body.begin(), predicate->body.end());
  plan_.jobs.emplace_back().predicate = std::move(*predicate);
}

// Drops the jobs in which a check stays, and returns whether there were any.
bool Planner::revise(const std::vector<CheckGroup> &assigned, bool may_retry) {
  std::set<size_t> broken;
  for (const CheckGroup &group : assigned)
    if (!group.assignment.goes_to_helper) {
      broken.insert(group.job);
      for (const Check &check : group.checks)
        keep(check, group.aec, group.assignment.dcc,
             reason_for_staying(plan_.jobs[group.job], group));
    }
  std::vector<Check> released;
  for (auto index = broken.rbegin(); index != broken.rend(); ++index) {
    const Predicate &predicate = plan_.jobs[*index].predicate;
    released.insert(released.end(), predicate.checks.rbegin(), predicate.checks.rend());
    for (gimple *statement : predicate.body)
      taken_.erase(statement);
    plan_.jobs.erase(plan_.jobs.begin() + static_cast<ptrdiff_t>(*index));
  }
  if (may_retry)
    for (const Check &check : released)
      consider(check);
  return !broken.empty();
}

void Planner::record(const std::vector<CheckGroup> &assigned) {
  for (const CheckGroup &group : assigned) {
    const Strip *own = nullptr;
    size_t member = 0;
    for (const Strip &strip : plan_.strips)
      for (size_t i = 0; i < strip.members.size(); i++)
        if (strip.members[i] == group.job)
          own = &strip, member = i;
    for (const Check &check : group.checks)
      if (is_open(check)) {
        ledger_.place(check, Placement::behind,
                      reason_for_moving(plan_.jobs[group.job], own, member, group));
        ledger_.verdict(check).aec = group.aec;
        ledger_.verdict(check).dcc = group.assignment.dcc;
      }
  }
}

BehindPlan Planner::run(const std::vector<Check> &open, const std::vector<Check> &seeds) {
  for (const Check &check : open)
    open_.insert(check.statement);
  for (const Check &seed : seeds)
    seeds_.insert(seed.statement);
  for (auto seed = seeds.rbegin(); seed != seeds.rend(); ++seed)
    consider(*seed);
  for (int revision = 0; !plan_.jobs.empty(); revision++) {
    std::sort(plan_.jobs.begin(), plan_.jobs.end(), [](const Job &a, const Job &b) {
      return a.predicate.position() < b.predicate.position();
    });
    // A window that allows for the bodies of jobs since dropped is merely cautious.
    if (revision <= max_revisions)
      for (Job &job : plan_.jobs)
        choose_transport(info_, interference_, taken_, job);
    if (info_.options().enabled(Step::paths))
      choose_early_sends(info_, interference_, taken_, plan_.jobs);
    plan_.strips = plan_strips(info_, plan_.jobs);
    std::vector<CheckGroup> assigned = assign_checks(info_, plan_);
    if (!revise(assigned, revision < max_revisions)) {
      record(assigned);
      plan_.independent = interference_.independent();
      return std::move(plan_);
    }
  }
  return {};
}

} // namespace

bool Job::is_prompt() const {
  constexpr double least_prompt_cycles = 5 * costs::publication;
  return !window.streams || cycles >= least_prompt_cycles || !copies.empty();
}

BehindPlan plan_behind(const FunctionInfo &info, const std::vector<Check> &open,
                       const std::vector<Check> &seeds, Ledger &ledger) {
  return Planner(info, ledger).run(open, seeds);
}

} // namespace sidecheck::behind
