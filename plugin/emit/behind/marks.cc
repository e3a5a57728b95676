// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/behind/marks.h"

#include "model/cfg/blocks.h"
#include "model/memory/aliasing.h"

namespace sidecheck::behind {
namespace {

// A job that is sent early runs across stores that came before its reads, and any job across
// stores that came after them.
enum class Phase { before_check, after_check };

// What the planner knows of STORE that GCC's alias oracle does not; null if nothing.
const char *proof_for(const BehindPlan &plan, const Job &job, Phase phase, gimple *store) {
  const char *proof = "it writes nothing but the predicate's own variables";
  for (const Access &write : writes_of(store)) {
    if (job.predicate.is_private(write))
      continue;
    proof = is_gimple_call(store) ? "the summary of its callee" : nullptr;
    for (const LazyRead &read : job.reads) {
      const gimple *load = read.access.statement;
      bool is_early = phase == Phase::before_check;
      if (!(is_early ? may_feed : may_disturb)(write, read.access))
        continue;
      if (plan.independent.count({is_early ? store : load, is_early ? load : store}) == 0)
        return nullptr;
      proof = "the dependence analysis";
    }
  }
  return proof;
}

void mark_tested(const Join &join, verify::Statements &tested) {
  if (join.before)
    tested.insert(join.before);
  else
    for (basic_block block : blocks_in(join.on_entry->dest->loop_father))
      for_each_statement(block, [&](gimple *statement) { tested.insert(statement); });
}

verify::JobMarks marks_of(const BehindPlan &plan, const Job &job, Phase phase) {
  verify::JobMarks marks;
  for (const LazyRead &read : job.reads)
    marks.reads.push_back({read.access.statement, read.access.reference, read.access.pointer});
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for_each_statement(block, [&](gimple *statement) {
      if (gimple_vdef(statement))
        if (const char *proof = proof_for(plan, job, phase, statement))
          marks.proofs[statement] = proof;
    });
  for (const Join &join : job.window.joins)
    if (!join.tests.empty())
      mark_tested(join, marks.tested);
  if (phase == Phase::before_check) {
    marks.sent = job.early_send->on_edge ? job.early_send->on_edge->dest : nullptr;
    marks.is_tested_first = !job.early_send->tests.empty();
  }
  return marks;
}

} // namespace

JobMarker::JobMarker(const BehindPlan &plan) : plan_(plan) {
  for (size_t i = 0; flag_checking && i < plan.jobs.size(); i++) {
    marks_.push_back(marks_of(plan, plan.jobs[i], Phase::after_check));
    if (plan.jobs[i].early_send)
      early_marks_[i] = marks_of(plan, plan.jobs[i], Phase::before_check);
  }
}

std::vector<verify::JobMarks> JobMarker::marks(const Sites &sites) const {
  std::vector<verify::JobMarks> all = marks_;
  for (size_t i = 0; i < marks_.size(); i++)
    all[i].sent = sites[i]->merge();
  for (const auto &[i, marks] : early_marks_) {
    verify::JobMarks &early = all.emplace_back(marks);
    if (gimple *before = plan_.jobs[i].early_send->before)
      early.sent = gimple_bb(before);
    early.ends = {sites[i]->in_place(), sites[i]->merge()};
  }
  return all;
}

} // namespace sidecheck::behind
