// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/marks.h"

#include "model/cfg/blocks.h"

namespace sidecheck {
namespace {

verify::Statements statements_of(const std::vector<Check> &checks) {
  verify::Statements statements;
  for (const Check &check : checks)
    statements.insert(check.statement);
  return statements;
}

void mark_copy(const LoopCopy &copy, verify::LoopMarks &marks) {
  for (auto [original, copied] : copy.statements)
    marks.originals[copied] = original;
}

void mark_hoist(const HoistEmitter &hoist, verify::LoopMarks &marks) {
  const HoistPlan &plan = hoist.plan();
  mark_copy(hoist.copy(), marks);
  marks.preloaded.insert(plan.preloads.begin(), plan.preloads.end());
  if (plan.needs_copy())
    marks.copies.push_back({plan.context.blocks, hoist.guard().passed, hoist.guard().failed,
                            statements_of(plan.removed)});
  else
    marks.proved.merge(statements_of(plan.removed));
}

void mark_ahead(const AheadEmitter &ahead, verify::LoopMarks &marks) {
  mark_copy(ahead.copy(), marks);
  verify::CheckFreeCopy &copy = marks.copies.emplace_back();
  for (auto [original, copied] : ahead.copy().blocks)
    copy.blocks.insert(copied);
  for (const Check &check : ahead.plan().checks)
    copy.removed.insert(ahead.copy().statements.at(check.statement));
  // The scan stops where the loop would leave, so the copy has no exit test either.
  for (edge stop : ahead.plan().scan.stops)
    copy.removed.insert(ahead.copy().statements.at(final_branch(stop->src)));
}

} // namespace

verify::LoopMarks marks_of_proofs(const std::vector<Check> &proved) {
  verify::LoopMarks marks;
  marks.proved = statements_of(proved);
  return marks;
}

verify::LoopMarks marks_of(const ShadowMergingPlan &plan) {
  verify::LoopMarks marks = marks_of_proofs(plan.implied);
  for (const ShadowGroup &group : plan.groups)
    marks.bypassed.merge(statements_of(group.members));
  return marks;
}

verify::LoopMarks marks_of(const EmittedRound &round) {
  verify::LoopMarks marks;
  for (const HoistEmitter &hoist : round.hoists)
    mark_hoist(hoist, marks);
  for (const AheadEmitter &ahead : round.aheads)
    mark_ahead(ahead, marks);
  for (const PeelingEmitter &peeling : round.peelings)
    mark_copy(peeling.copy(), marks);
  marks.strip_exits.insert(round.strip_exits.begin(), round.strip_exits.end());
  return marks;
}

} // namespace sidecheck
