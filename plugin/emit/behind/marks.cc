// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/behind/marks.h"

#include "model/cfg/blocks.h"
#include "model/memory/aliasing.h"

namespace sidecheck::behind {
namespace {

// What the planner knows of STORE that GCC's alias oracle does not; null if nothing.
const char *proof_for(const Job &job, gimple *store) {
  bool is_private = true, is_apart = is_gimple_call(store);
  for (const Access &write : writes_of(store))
    if (!job.predicate.is_private(write)) {
      is_private = false;
      for (const LazyRead &read : job.reads)
        is_apart = is_apart && !may_disturb(write, read.access);
    }
  return is_private ? "it writes nothing but the predicate's own variables"
         : is_apart ? "the summary of its callee"
                    : nullptr;
}

void mark_tested(const Join &join, verify::Statements &tested) {
  if (join.before)
    tested.insert(join.before);
  else
    for (basic_block block : blocks_in(join.on_entry->dest->loop_father))
      for_each_statement(block, [&](gimple *statement) { tested.insert(statement); });
}

verify::JobMarks marks_of(const Job &job) {
  verify::JobMarks marks;
  for (const LazyRead &read : job.reads)
    marks.reads.push_back({read.access.statement, read.access.reference, read.access.pointer});
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for_each_statement(block, [&](gimple *statement) {
      if (const char *proof = gimple_vdef(statement) ? proof_for(job, statement) : nullptr)
        marks.proofs[statement] = proof;
    });
  for (const Join &join : job.window.joins)
    if (!join.tests.empty())
      mark_tested(join, marks.tested);
  if (job.early_send && job.early_send->on_edge)
    marks.sent = job.early_send->on_edge->dest;
  return marks;
}

} // namespace

JobMarker::JobMarker(const BehindPlan &plan) : plan_(plan) {
  if (flag_checking)
    for (const Job &job : plan.jobs)
      marks_.push_back(marks_of(job));
}

std::vector<verify::JobMarks> JobMarker::marks(const Sites &sites) const {
  std::vector<verify::JobMarks> all = marks_;
  for (size_t i = 0; i < marks_.size(); i++) {
    all[i].sent = sites[i]->merge();
    if (const std::optional<EarlySend> &start = plan_.jobs[i].early_send) {
      verify::JobMarks &early = all.emplace_back(marks_[i]);
      if (start->before)
        early.sent = gimple_bb(start->before);
      early.ends = {sites[i]->in_place(), sites[i]->merge()};
      early.is_tested_first = !start->tests.empty();
    }
  }
  return all;
}

} // namespace sidecheck::behind
