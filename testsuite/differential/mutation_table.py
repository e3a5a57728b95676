# SPDX-License-Identifier: GPL-3.0-or-later
"""Ways to break the plugin, each named for the condition that it breaks."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Mutation:
    condition: str
    file: str  # Under plugin/.
    sound: str  # Occurs exactly once, however it is laid out.
    unsound: str
    test: str  # A pattern for run-tests.
    invariant: int | None = None  # The one that the verifier must find broken in that test.

    def applied_to(self, text: str) -> str | None:
        pattern = r"\s+".join(map(re.escape, self.sound.split()))
        mutated, count = re.subn(pattern, lambda _: self.unsound, text)
        return mutated if count == 1 else None


# Faults of analysis, which only a run can show.
CAUGHT_BY_TESTS = [
    Mutation(
        "unsigned arithmetic wraps",
        "model/values/values.cc",
        "INTEGRAL_TYPE_P(type) && TYPE_OVERFLOW_UNDEFINED(type)",
        "INTEGRAL_TYPE_P(type)",
        "soundness/unsigned-wrap",
    ),
    Mutation(
        "a conversion may narrow",
        "model/values/values.cc",
        "range.contains(range_of_type(source)) ||",
        "true ||",
        "soundness/narrowing",
    ),
    Mutation(
        "< is strict",
        "model/values/condition.cc",
        "case LT_EXPR: return holds(-difference - 1);",
        "case LT_EXPR: return holds(-difference);",
        "soundness/last-iteration",
    ),
    Mutation(
        "a store may change a bound",
        "model/memory/scope.cc",
        "may_feed_within(nest_, store, read, moves)",
        "false",
        "soundness/overwritten-bound",
    ),
    Mutation(
        "accesses that are apart do not share their last bytes",
        "plan/overlap.cc",
        "ensure(distance - lower.size)",
        "ensure(distance)",
        "soundness/overwritten-bound",
    ),
    Mutation(
        "a load may fault",
        "model/memory/anticipation.cc",
        "(effects.may_fault && !dereferenceability_",
        "(false && !dereferenceability_",
        "soundness/null-until-needed",
    ),
    Mutation(
        "a call may not return",
        "model/memory/anticipation.cc",
        "passing_.count(statement) != 0 || !effects_of(statement).may_not_return",
        "true",
        "soundness/call-before-load",
    ),
    Mutation(
        "a step may miss a != limit",
        "model/values/trip-count.cc",
        "if (!motion->start.is_multiple_of(step))",
        "if (false)",
        "soundness/step-past-limit",
    ),
    Mutation(
        "a counter needs room for its last step",
        "model/values/trip-count.cc",
        "range.high - limit - motion->greatest_step",
        "range.high - limit",
        "soundness/counter-wraps",
    ),
    Mutation(
        "a remainder has its dividend's sign",
        "model/values/operations.cc",
        "{{self, natural}, {b - 1 - self, positive},",
        "{{self, positive}, {b - 1 - self, positive},",
        "soundness/negative-remainder",
    ),
    Mutation(
        "a guard must not overflow",
        "plan/inequality.cc",
        "if (signed_word().contains(left) && signed_word().contains(right))",
        "if (true)",
        "soundness/guard-overflow",
    ),
    Mutation(
        "a symbolic stride may have either sign",
        "plan/corners.cc",
        "!factor.is_constant() || factor.constant() < 0",
        "factor.is_constant() && factor.constant() < 0",
        "soundness/negative-stride",
    ),
    Mutation(
        "a recovering sanitizer establishes nothing",
        "plan/prover.cc",
        "found->second.outcome == Outcome::ends_process &&",
        "",
        "soundness/recovering-sanitizer",
    ),
    Mutation(
        "an inner loop may advance a counter without bound",
        "model/values/induction.cc",
        "if (range->high > 0) step->varying.high = unbounded();",
        "step->varying.high += range->high;",
        "soundness/counter-in-inner-loop",
    ),
    Mutation(
        "a loop may write what is scanned ahead",
        "plan/ahead.cc",
        "if (auto refusal = keep_unwritten(plan, analysis)) return refusal;",
        "plan.guard = Guard::always();",
        "soundness/overwritten-index",
    ),
    Mutation(
        "a scan stops where the loop would leave",
        "model/slices/scan.cc",
        "need(final_branch(block));",
        "{}",
        "soundness/exit-before-check",
    ),
    Mutation(
        "a bound that holds on entry may not last",
        "plan/recurrence.cc",
        "Guard step = ensure_on(loop_latch_edge(nest));",
        "Guard step = Guard::always();",
        "hoist/recurrences",
    ),
    Mutation(
        "peeling lasts until the pointer has been followed",
        "emit/peeling.cc",
        "(1U << plan_.awaited.size()) - 1",
        "0",
        "hoist/peeling",
    ),
    Mutation(
        "a sanitizer's report settles earlier jobs first",
        "emit/behind/settle.cc",
        "call_if_present(code, failing_function(), rest);",
        "code.jump(rest);",
        "behind/sanitizers",
    ),
    Mutation(
        "an outlined failure path shares no variable with its function",
        "model/checks/failure-path.cc",
        "VAR_P(variable) && mentions_elsewhere[variable] == 0",
        "VAR_P(variable)",
        "prepare/unwinding",
    ),
    Mutation(
        "no iteration is lost between two strips",
        "emit/strip-mining.cc",
        "|| !does_nothing(nest->latch)",
        "",
        "soundness/strip-resumes",
    ),
    Mutation(
        "an overflow is reported though its result is overwritten",
        "emit/retention.cc",
        "retain(result_of(statement), statement);",
        "{}",
        "soundness/overwritten-result",
    ),
    Mutation(
        "a scan of data reaches the strip's last iteration",
        "emit/guard-scans.cc",
        "modular(PLUS_EXPR, travel, u64(scan.span))",
        "travel",
        "differential/sweeps",
    ),
    Mutation(
        "a scan of data reads its last, overlapping block",
        "emit/routines.cc",
        "code.write(all, or_of_block(code, vector, last, transform));",
        "code.write(all, build_zero_cst(vector));",
        "differential/sweeps",
    ),
    Mutation(
        "a scan of data comes before any store to them",
        "plan/data-scans.cc",
        "for (gimple *store : scope.aliasing_stores(member))",
        "for (gimple *store : std::vector<gimple *>())",
        "differential/sweeps",
    ),
    Mutation(
        "a range of shadow covers the last access",
        "plan/shadow-scans.cc",
        "address + values.value(bytes.size), check.statement",
        "address, check.statement",
        "address/ranges",
    ),
    Mutation(
        "a scan of shadow reads the middle of its range",
        "emit/routines.cc",
        "code.jump_if(NE_EXPR, read_step(code.read(at)), u64(0), poisoned, 1);",
        "",
        "differential/planted",
    ),
    Mutation(
        "the helper's scan ahead tests a sanitizer's condition",
        "emit/scan.cc",
        "for (const Comparison &passes : passing_comparisons(check))",
        "for (const Comparison &passes : std::vector<Comparison>())",
        "ahead/sanitizers",
    ),
    Mutation(
        "an eager copy is complete",
        "emit/behind/copies.cc",
        "fold_convert(size_type_node, place.bytes)",
        "fold_convert(size_type_node, word_operation(RSHIFT_EXPR, place.bytes, size_one_node))",
        "behind/copies",
    ),
    Mutation(
        "a strip's last iteration is evaluated",
        "emit/behind/strip.cc",
        "store_in_job(code, job, count_, count);",
        "store_in_job(code, job, count_, code.read(index_));",
        "behind/strips",
    ),
]

# Faults in the shape of the emitted code, which need no run.
CAUGHT_BY_VERIFIER = [
    Mutation(
        "a proof removes only the checks that it names",
        "passes/loops.cc",
        "remove_checks(proved);",
        "remove_checks(proved); remove_checks(ledger.open_checks());",
        "prove/implied",
        invariant=1,
    ),
    Mutation(
        "a guard that fails leads to the fallback",
        "emit/versioning.cc",
        "enter_fallback(failed, fallback_.loop, within ? nest : nullptr);",
        "fall_into(failed, onward);",
        "soundness/last-iteration",
        invariant=1,
    ),
    Mutation(
        "a guard is tested",
        "emit/versioning.cc",
        "if (failed) emitter.require(",
        "if (false) emitter.require(",
        "soundness/last-iteration",
        invariant=1,
    ),
    Mutation(
        "the fallback keeps its checks",
        "emit/versioning.cc",
        "remove_checks(plan.removed);",
        "for (const Check &check : plan.removed) remove_checks({check, fallback_.copy_of(check)});",
        "soundness/last-iteration",
        invariant=1,
    ),
    Mutation(
        "a fortified call keeps its work",
        "emit/removal.cc",
        "use_plain_call(check->statement);",
        "delete_statement(check->statement);",
        "address/fortify.c",
        invariant=1,
    ),
    Mutation(
        "a merged test is skipped only if the shadow is clean",
        "emit/shadow-merging.cc",
        "code.jump_if(EQ_EXPR, shadow,",
        "code.jump_if(NE_EXPR, shadow,",
        "address/neighbours",
        invariant=1,
    ),
    Mutation(
        "a copy runs only below the watermark",
        "emit/ahead.cc",
        "code.jump_if(EQ_EXPR, watermark, code.read(position), original, 10);",
        "code.jump_if(NE_EXPR, watermark, code.read(position), original, 10);",
        "ahead/payoff",
        invariant=1,
    ),
    Mutation(
        "a guard does not store",
        "emit/guard-scans.cc",
        "needs_[SSA_NAME_DEF_STMT(found)] = small_data;",
        "code.write(build2(MEM_REF, uint64_type_node, code.value(fold_convert(ptr_type_node, "
        "start)), null_pointer_node), found);",
        "soundness/strip-resumes",
        invariant=2,
    ),
    Mutation(
        "a guard's arithmetic does not trap",
        "emit/guard.cc",
        "return build_nonstandard_integer_type(64, 1);",
        "return build_nonstandard_integer_type(64, 0);",
        "ahead/trapping-overflow",
        invariant=2,
    ),
    Mutation(
        "a scan of shadow does not store",
        "emit/routines.cc",
        "tree allowed = read_at(code, signed_char_type_node, to);",
        "tree allowed = read_at(code, signed_char_type_node, to);"
        "code.write(unshare_expr(gimple_assign_rhs1(SSA_NAME_DEF_STMT(allowed))), allowed);",
        "address/changes",
        invariant=2,
    ),
    Mutation(
        "a scan ahead does not store",
        "emit/scan.cc",
        "code.write(position, from);",
        "code.write(position, from); store_in_job(code, function.parameter(0), 0, from);",
        "ahead/payoff",
        invariant=2,
    ),
    Mutation(
        "a slice does not store",
        "emit/behind/job.cc",
        "parts_.read_job(code, job, slice->parameter(1));",
        "parts_.read_job(code, job, slice->parameter(1)); store_in_job(code, job, 0, job);",
        "behind/two-faults",
        invariant=2,
    ),
    Mutation(
        "a slice calls a handler only to report",
        "emit/behind/site.cc",
        "code.jump_if(EQ_EXPR, report, integer_zero_node, give_up, 50);",
        "",
        "behind/two-faults",
        invariant=2,
    ),
    Mutation(
        "a job is joined before a fence",
        "plan/behind/window.cc",
        "return effects.is_fence || effects.is_recursive ||",
        "return",
        "behind/two-faults",
        invariant=3,
    ),
    Mutation(
        "a planned join is emitted",
        "emit/behind/emit.cc",
        "code.call(join_function(), {});",
        "",
        "behind/two-faults",
        invariant=3,
    ),
    Mutation(
        "a join is skipped only if nothing is pending",
        "emit/behind/emit.cc",
        "code.jump_if(EQ_EXPR, code.read(thread_pending()),",
        "code.jump_if(NE_EXPR, code.read(thread_pending()),",
        "behind/two-faults",
        invariant=3,
    ),
    Mutation(
        "a failure path settles earlier jobs",
        "emit/behind/emit.cc",
        "code.call(failing_function(), {});",
        "",
        "behind/order",
        invariant=3,
    ),
    Mutation(
        "a job is joined for a store to what it reads",
        "plan/behind/interference.cc",
        "return may_disturb(write, read) &&",
        "return false &&",
        "behind/lazy",
        invariant=3,
    ),
    Mutation(
        "a join comes before its store, not after",
        "emit/behind/emit.cc",
        "Code code = join.before ? Code::before(join.before, rest)",
        "Code code = join.before && !join.is_fence"
        " ? Code::on_edge(split_block(gimple_bb(join.before), join.before), rest)"
        " : join.before ? Code::before(join.before, rest)",
        "behind/lazy",
        invariant=3,
    ),
    Mutation(
        "a store that only the dependence analysis clears is marked",
        "plan/behind/plan.cc",
        "plan_.independent = interference_.independent();",
        "",
        "behind/ranges",
        invariant=3,
    ),
    Mutation(
        "a job is not sent before a store to what it reads",
        "plan/behind/interference.cc",
        "return may_feed(write, read) &&",
        "return false &&",
        "behind/early",
        invariant=3,
    ),
    Mutation(
        "the helper lets go before the original loop resumes",
        "emit/ahead.cc",
        "latch.jump(next_strip);",
        "latch.jump(original);",
        "ahead/payoff",
        invariant=4,
    ),
]

MUTATIONS = CAUGHT_BY_TESTS + CAUGHT_BY_VERIFIER
