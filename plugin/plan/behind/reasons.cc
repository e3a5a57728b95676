// SPDX-License-Identifier: GPL-3.0-or-later
#include <cmath>

#include "plan/behind/reasons.h"

#include "model/cfg/tail-calls.h"
#include "model/checks/locations.h"
#include "model/effects/library.h"
#include "model/slices/costs.h"
#include "model/values/rounding.h"
#include "plan/behind/estimates.h"

namespace sidecheck::behind {
namespace {

std::string rounded(double cycles) {
  return std::to_string(std::lround(cycles));
}

std::string counted(size_t count, const char *noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

// Empty for a statement that GCC made up, whose frame would name its function's line.
std::string where(const gimple *statement) {
  location_t location = gimple_location(statement);
  return LOCATION_LOCUS(location) > BUILTINS_LOCATION ? on_line(location) : "";
}

// Whether STATEMENT was written in CHECK, or inlined from a call that was.
bool is_part_of(const Check &check, const gimple *statement) {
  expanded_location own = expand_location(check.location());
  auto is_same_line = [&](location_t location) {
    expanded_location other = expand_location(location);
    return other.line == own.line && other.file == own.file;
  };
  for (tree scope = gimple_block(statement); scope && TREE_CODE(scope) == BLOCK;
       scope = BLOCK_SUPERCONTEXT(scope))
    if (inlined_function_outer_scope_p(scope) && is_same_line(BLOCK_SOURCE_LOCATION(scope)))
      return true;
  return is_same_line(gimple_location(statement));
}

std::string call_to(const gimple *call) {
  std::string name(callee_name(call));
  return "its predicate calls " + (name.empty() ? "an unknown function" : "'" + name + "'");
}

std::string methods_of(const Job &job, const Strip *strip, size_t member) {
  std::string methods;
  auto add = [&](bool applies, const std::string &method) {
    methods += applies ? (methods.empty() ? "; " : ", ") + method : "";
  };
  tree copied = size_zero_node;
  for (const EagerRead &copy : job.copies)
    copied = fold_build2(PLUS_EXPR, sizetype, copied, copy.bytes);
  const std::vector<Join> &joins = job.window.joins;
  add(!job.copies.empty(), tree_fits_uhwi_p(copied)
                               ? "copies " + counted(tree_to_uhwi(copied), "byte")
                               : "copies memory of run-time size");
  add(!job.reads.empty(), "reads memory in place");
  add(std::any_of(joins.begin(), joins.end(), [](const Join &join) { return !join.tests.empty(); }),
      "tests for overlap");
  add(job.early_send.has_value(), "sent early");
  add(!job.stages.empty(), "shared with the main thread");
  if (strip) {
    bool is_speculated = (strip->speculated >> member & 1) != 0;
    add(true, (strip->is_plain ? "a plain buffer of " : "strips of ") +
                  counted(strip->length, "iteration"));
    add(is_speculated, "speculated");
    add(!is_speculated && !strip->hot_paths.empty(), counted(strip->hot_paths.size(), "hot path"));
  }
  return methods;
}

} // namespace

std::string handler_that(Outcome outcome) {
  return outcome == Outcome::exits
             ? "handler runs the program's exit handlers, which only --handler=exit allows"
             : "handler may throw, jump or return";
}

std::optional<std::string> reason_for(const Check &check, Obstacle obstacle) {
  if (!obstacle ||
      (obstacle.cause != Obstacle::Cause::rounding && !is_part_of(check, obstacle.statement)))
    return std::nullopt;
  bool is_call = is_gimple_call(obstacle.statement) && !gimple_call_internal_p(obstacle.statement);
  switch (obstacle.cause) {
  case Obstacle::Cause::effect:
    return is_call ? call_to(obstacle.statement) +
                         ", which may have a side effect or depend on its thread"
                   : "its predicate has a side effect" + where(obstacle.statement);
  case Obstacle::Cause::thread_bound:
    return is_call ? call_to(obstacle.statement) + ", which uses thread-local data"
                   : "its predicate uses thread-local data" + where(obstacle.statement);
  case Obstacle::Cause::store:
    return is_call
               ? call_to(obstacle.statement) + ", which has a side effect: it writes memory"
               : "its predicate has a side effect: it writes memory" + where(obstacle.statement);
  case Obstacle::Cause::handler:
    return "its predicate holds a check whose " + handler_that(obstacle.outcome);
  case Obstacle::Cause::rounding:
    return rounding_of(obstacle.statement) == Rounding::reassociated
               ? "the flags let GCC regroup its floating-point arithmetic, which could change its "
                 "verdict"
               : "it tests for equality a floating-point value that GCC may round in more than one "
                 "way";
  default:
    return std::nullopt;
  }
}

std::string too_cheap(double aec, double dcc) {
  return "it is too cheap to hand over: it costs " + rounded(aec) + " cycles, and handing over " +
         rounded(dcc);
}

std::string reason_for_staying(const Job &job, const CheckGroup &group) {
  const Join *soonest = nullptr;
  for (const Join &join : job.window.joins)
    if (join.cause && join.tests.empty() && (!soonest || join.runs > soonest->runs))
      soonest = &join;
  double sending = operand_cycles(job.predicate) + costs::job;
  if (!soonest || group.aec <= sending)
    return too_cheap(group.aec, group.assignment.dcc);
  if (waking_cycles(job) > 0)
    return too_cheap(group.aec, group.assignment.dcc) + ", as the helper would have to be woken";
  std::string start = "it would be joined too soon: ";
  if (!soonest->is_fence)
    return start + "the store" + where(soonest->cause) + " may write what it reads";
  if (is_a<greturn *>(soonest->cause))
    return start + "the function's return is a fence";
  std::string callee(is_gimple_call(soonest->cause) ? callee_name(soonest->cause) : "");
  if (!callee.empty() && !effects_of(soonest->cause).is_fence)
    return start + "the call to '" + callee + "'" + where(soonest->cause) + " is a fence, as " +
           (is_tail_call(soonest->cause) ? "it is a tail call" : "it may recurse or set errno");
  const char *other =
      gimple_has_volatile_ops(soonest->cause) ? "the volatile access" : "the statement";
  return start + (callee.empty() ? other : "the call to '" + callee + "'") + where(soonest->cause) +
         " is a fence";
}

std::string reason_for_moving(const Job &job, const Strip *strip, size_t member,
                              const CheckGroup &group) {
  std::string sending = "sending " + counted(job.predicate.operands.size(), "value");
  std::string costs = job.cycles_are_a_guess
                          ? "the cost depends on trip counts and is weighed at run time; " + sending
                          : "costs " + rounded(group.aec) + " cycles, " + sending + " costs " +
                                rounded(group.assignment.dcc);
  return "runs behind on the helper: " + costs + methods_of(job, strip, member);
}

} // namespace sidecheck::behind
