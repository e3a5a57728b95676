// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/behind/estimates.h"

#include "model/slices/costs.h"
#include "model/slices/cycles.h"

namespace sidecheck::behind {
namespace {

double overlapped_cycles(const Job &job) {
  return job.window.cycles + (job.early_send ? job.early_send->cycles : 0);
}

} // namespace

double words_in(tree type) {
  return static_cast<double>(int_size_in_bytes(type)) / sizeof(uint64_t);
}

double operand_words(tree operand) {
  return std::max(words_in(TREE_TYPE(operand)), 1.0);
}

double cycles_in(const FunctionInfo &info, const Predicate &predicate, gimple *statement) {
  // GCC guesses that each early return of a predicate is often taken, but checks pass.
  constexpr double least_share_of_call = 0.5;
  if (predicate.slice.count(statement) == 0)
    return 0;
  basic_block head = predicate.region.head, block = gimple_bb(statement);
  double share = dominated_by_p(CDI_DOMINATORS, head, block)
                     ? 1
                     : info.runs(block) / std::max(info.runs(head), 1e-9);
  if (info.effects(statement).is_unbounded)
    share = std::max(share, least_share_of_call);
  return share * cycles(statement);
}

double saved_cycles(const FunctionInfo &info, const Predicate &predicate) {
  double total = 0;
  for (gimple *statement : predicate.body)
    total += cycles_in(info, predicate, statement);
  return total;
}

double operand_cycles(const Predicate &predicate) {
  double total = 0;
  for (tree operand : predicate.operands)
    total += costs::word * operand_words(operand);
  for (const Variable &variable : predicate.variables)
    if (variable.transport == Variable::Transport::eager)
      total += costs::word * words_in(TREE_TYPE(variable.decl));
    else if (variable.transport == Variable::Transport::address)
      total += costs::word;
  return total;
}

double handover_cycles(const Job &job) {
  double total = costs::job + (job.is_prompt() ? costs::publication : 0);
  for (const EagerRead &copy : job.copies)
    total += costs::copied_word * copy.expected_bytes / sizeof(uint64_t);
  return total;
}

double waking_cycles(const Job &job) {
  // Guesses at trip counts multiply, and say little of the time between two jobs.
  return has_measured_profile() && overlapped_cycles(job) > job.cycles + costs::until_asleep
             ? costs::wake_up
             : 0;
}

double waiting_cycles(const Job &job) {
  // The two threads share the work and the checks if a job has parts, or jobs follow one another.
  double work = overlapped_cycles(job);
  double hidden = job.window.streams || !job.stages.empty() ? (work + job.cycles) / 2 : work;
  return std::max(job.cycles - hidden, 0.0);
}

std::vector<double> waiting_runs(const FunctionInfo &info, const Job &job) {
  std::vector<double> runs;
  double total = 0, sent = info.runs(job.predicate.region.head);
  for (const Join &join : job.window.joins) {
    runs.push_back(join.tests.empty() ? std::min(join.runs, sent) : 0);
    total += runs.back();
  }
  if (total > sent)
    for (double &share : runs)
      share *= sent / total;
  return runs;
}

double idle_cycles(const Join &join) {
  return join.tests.empty() ? costs::idle_join
                            : costs::overlap_test * static_cast<double>(join.tests.size());
}

} // namespace sidecheck::behind
