// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/behind/pricing.h"

#include "model/slices/costs.h"
#include "plan/behind/estimates.h"
#include "plan/behind/strips.h"
#include "support/containers.h"

namespace sidecheck::behind {
namespace {

// Gives each thing that is sent one index, so that the checks that use it share its cost.
class Data {
public:
  size_t add(Datum datum) {
    data_.push_back(datum);
    return data_.size() - 1;
  }

  // WHAT as sent by OWNER. It is sent as often as its most frequent user needs it.
  size_t share(const void *owner, const void *what, Datum datum) {
    auto [entry, is_new] = shared_.try_emplace({owner, what}, data_.size());
    if (is_new)
      data_.push_back(datum);
    data_[entry->second].ratio = std::max(data_[entry->second].ratio, datum.ratio);
    return entry->second;
  }

  const std::vector<Datum> &all() const { return data_; }

private:
  std::vector<Datum> data_;
  std::map<std::pair<const void *, const void *>, size_t> shared_;
};

// The statements of the slice that compute the conditions of CHECKS, and the operands at their
// root.
struct BackwardSlice {
  StatementSet statements;
  std::unordered_set<tree> operands;
};

BackwardSlice backward_slice_of(const Predicate &predicate, const std::vector<Check> &checks) {
  BackwardSlice backward;
  std::vector<gimple *> queue;
  queue.reserve(checks.size());
  for (const Check &check : checks)
    queue.push_back(check.statement);
  while (!queue.empty()) {
    gimple *statement = queue.back();
    queue.pop_back();
    if (backward.statements.insert(statement).second)
      for (tree name : operands_of(statement)) {
        if (predicate.slice.count(SSA_NAME_DEF_STMT(name)) != 0)
          queue.push_back(SSA_NAME_DEF_STMT(name));
        else
          backward.operands.insert(name);
      }
  }
  return backward;
}

std::vector<std::vector<Check>> groups_of(const Predicate &predicate) {
  std::vector<std::vector<Check>> groups;
  std::vector<Check> repeated;
  for (const Check &check : predicate.checks)
    if (predicate.region.repeats(check.block()))
      repeated.push_back(check);
    else
      groups.push_back({check});
  // A check on the result of a loop needs that loop, and so the checks within it.
  if (groups.empty())
    return {repeated};
  groups.back().insert(groups.back().end(), repeated.begin(), repeated.end());
  return groups;
}

// The indices of the data that every check of JOB needs.
std::vector<size_t> common_data(const FunctionInfo &info, const Job &job, const Strip *strip,
                                Data &data) {
  double runs = info.runs(job.predicate.region.head);
  double variables = operand_cycles(job.predicate);
  for (tree name : job.predicate.operands)
    variables -= costs::word * operand_words(name);
  double handover = strip ? costs::tag : handover_cycles(job) + waking_cycles(job) + variables;
  std::vector<size_t> indices = {data.add({runs, handover})};
  if (strip) {
    indices.push_back(
        data.share(strip, nullptr, {opening_runs(info, *strip), opening_cycles(*strip)}));
    indices.push_back(
        data.share(strip, strip->loop, {info.runs(strip->loop->header), costs::strip_step}));
  }
  std::vector<double> waits = waiting_runs(info, job);
  for (size_t i = 0; i < waits.size(); i++) {
    const Join &join = job.window.joins[i];
    if (join.failure)
      continue;
    indices.push_back(data.add({join.runs, idle_cycles(join)}));
    if (waits[i] > 0)
      indices.push_back(data.share(nullptr, join.place(), {waits[i], costs::join}));
  }
  return indices;
}

} // namespace

std::vector<CheckGroup> assign_checks(const FunctionInfo &info, const BehindPlan &plan) {
  std::vector<const Strip *> strip_of(plan.jobs.size());
  for (const Strip &strip : plan.strips)
    for (size_t member : strip.members)
      strip_of[member] = &strip;

  Data data;
  std::vector<CheckGroup> assigned;
  std::vector<Contender> contenders;
  for (size_t index = 0; index < plan.jobs.size(); index++) {
    const Job &job = plan.jobs[index];
    const Strip *strip = strip_of[index];
    const Predicate &predicate = job.predicate;
    double runs = info.runs(predicate.region.head);
    std::vector<std::vector<Check>> groups = groups_of(predicate);
    std::vector<BackwardSlice> slices;
    slices.reserve(groups.size());
    for (const std::vector<Check> &group : groups)
      slices.push_back(backward_slice_of(predicate, group));
    size_t first = contenders.size();
    contenders.resize(first + groups.size(), {runs, 0, common_data(info, job, strip, data)});

    // What no condition derives from, such as a branch, serves them all.
    auto users = [&](auto uses) {
      std::vector<Contender *> found, all;
      for (size_t i = 0; i < groups.size(); i++) {
        all.push_back(&contenders[first + i]);
        if (uses(slices[i]))
          found.push_back(all.back());
      }
      return found.empty() ? all : found;
    };
    for (gimple *statement : predicate.body) {
      auto sharers =
          users([&](const BackwardSlice &own) { return own.statements.count(statement) != 0; });
      for (Contender *contender : sharers)
        contender->aec +=
            cycles_in(info, predicate, statement) / static_cast<double>(sharers.size());
    }
    for (tree name : predicate.operands) {
      if (strip && !has(strip->varying, name))
        continue;
      const void *owner = strip ? static_cast<const void *>(strip) : &job;
      size_t datum = data.share(owner, name, {runs, costs::word * operand_words(name)});
      for (Contender *contender :
           users([&](const BackwardSlice &own) { return own.operands.count(name) != 0; }))
        contender->data.push_back(datum);
    }
    for (size_t i = 0; i < groups.size(); i++) {
      Contender &contender = contenders[first + i];
      double share = contender.aec / std::max(job.cycles, 1e-9);
      contender.data.push_back(data.add({runs, share * waiting_cycles(job)}));
      assigned.push_back({index, groups[i], contender.aec, {}});
    }
  }
  std::vector<Assignment> assignments =
      assign(contenders, data.all(), !info.options().enabled(Step::assign));
  for (size_t i = 0; i < assigned.size(); i++)
    assigned[i].assignment = assignments[i];
  return assigned;
}

} // namespace sidecheck::behind
