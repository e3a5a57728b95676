// SPDX-License-Identifier: GPL-3.0-or-later
// Prints a plan for -fdump-tree-sidecheck.
#include "plan/behind/plan.h"

namespace sidecheck::behind {

void BehindPlan::print(FILE *file) const {
  for (const Job &job : jobs) {
    const Predicate &predicate = job.predicate;
    fprintf(file,
            "behind: %s job from block %d over %zu blocks: %zu checks, %zu that stay, %.0f cycles, "
            "beside %.0f of work\n",
            job.is_prompt() ? "prompt" : "cheap", predicate.region.head->index,
            predicate.region.blocks.size(), predicate.checks.size(), predicate.kept_checks.size(),
            job.cycles, job.window.cycles);
    auto show = [&](const char *role, gimple *statement) {
      fprintf(file, "  %s: ", role);
      print_gimple_stmt(file, statement, 0);
    };
    for (tree operand : predicate.operands) {
      fprintf(file, "  by value: ");
      print_generic_stmt(file, operand);
    }
    for (gimple *statement : predicate.recomputed)
      show("recomputed", statement);
    for (const Stage &stage : job.stages)
      show("stage", stage.loop ? static_cast<gimple *>(stage.test) : stage.call);
    if (job.early_send)
      fprintf(file, "  sent %.0f cycles early, after %zu overlap tests\n", job.early_send->cycles,
              job.early_send->tests.size());
    if (predicate.needs_one_body)
      fprintf(file, "  the main thread calls the slice too\n");
    for (const EagerRead &copy : job.copies)
      show("eager", copy.access.statement);
    for (const LazyRead &read : job.reads)
      show("lazy", read.access.statement);
    for (const Join &join : job.window.joins)
      if (join.cause)
        show(join.tests.empty() ? "join for" : "overlap test for", join.cause);
  }
  for (const Strip &strip : strips)
    fprintf(file,
            "behind: strip of %u iterations of loop %d, for %zu jobs: %zu invariants, %zu "
            "induction variables, %zu other operands\n",
            strip.length, strip.loop->num, strip.members.size(), strip.invariants.size(),
            strip.inductions.size(), strip.varying.size());
}

} // namespace sidecheck::behind
