# SPDX-License-Identifier: GPL-3.0-or-later
"""Shows that the tests can fail: breaks one soundness condition at a time, in a copy of the source.

Arguments that this script does not know, such as CXX=..., go to the copy's configure.
"""

import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from support import HERE, Result, argument_parser, run, scratch_directory

SOURCE = HERE.parent.parent
BUILD_SECONDS = 3600


@dataclass(frozen=True)
class Mutation:
    condition: str
    file: str  # Under plugin/.
    sound: str  # Occurs exactly once, however it is laid out.
    unsound: str
    test: str  # A pattern for run-tests.

    def applied_to(self, text: str) -> str:
        pattern = r"\s+".join(map(re.escape, self.sound.split()))
        mutated, count = re.subn(pattern, lambda _: self.unsound, text)
        if count != 1:
            sys.exit(f"plugin/{self.file} has {count} matches of '{self.sound}', not one")
        return mutated


MUTATIONS = [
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
        "stmt_may_clobber_ref_p_1(store, &reference)",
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
        "if (!may_fault(statement)) continue;",
        "if (true) continue;",
        "soundness/null-until-needed",
    ),
    Mutation(
        "a call may not return",
        "model/memory/anticipation.cc",
        "return !(flags & (ECF_CONST | ECF_PURE)) || (flags & ECF_LOOPING_CONST_OR_PURE);",
        "return false;",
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
        "step->varying.high = unbounded();",
        "step->varying.high += range->high;",
        "soundness/counter-in-inner-loop",
    ),
    Mutation(
        "a loop may write what is scanned ahead",
        "plan/ahead.cc",
        "return keep_unwritten(plan);",
        "plan.guard = Guard::always(); return std::nullopt;",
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
        "(1U << awaited_.size()) - 1",
        "0",
        "hoist/peeling",
    ),
    Mutation(
        "a job is joined before a fence",
        "model/slices/window.cc",
        "return effects.is_fence || (effects.is_recursive",
        "return (effects.is_recursive",
        "behind/fences",
    ),
    Mutation(
        "a job is joined before a store to what it reads",
        "model/slices/window.cc",
        "if (!can_ask || may_disturb(write, reads_[i].access))",
        "if (!can_ask)",
        "behind/lazy",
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
]


class Copy:
    """The source tree and a build of it, free to be broken."""

    def __init__(self, directory: Path, configure_arguments: list[str]) -> None:
        self.source, self.build = directory, directory / "build"
        # Only this much of the tree, so as to leave out any build directory in it.
        for entry in SOURCE.iterdir():
            if entry.name in ("plugin", "runtime", "testsuite", "bench", "docs", ".autotools"):
                products = shutil.ignore_patterns("*.o", "*.lo", ".deps", ".libs", ".dirstamp")
                shutil.copytree(entry, directory / entry.name, ignore=products)
            elif entry.is_file() and entry.name.startswith(("configure", "Makefile.", "aclocal")):
                shutil.copy2(entry, directory)
        self.build.mkdir()
        self.must("../configure", "--quiet", "CXXFLAGS=-O0", *configure_arguments)
        self.make()

    def must(self, *command: str) -> None:
        result = run(command, self.build, BUILD_SECONDS, MAKEFLAGS="")
        if result.status != 0:
            sys.exit(f"{' '.join(command)} failed:\n{result.stderr}")

    def make(self) -> None:
        self.must("make", "--silent", f"--jobs={os.environ.get('JOBS') or os.cpu_count()}")

    def run_tests(self, *patterns: str) -> Result:
        return run(["./run-tests", *patterns], self.build, BUILD_SECONDS)

    def failures_under(self, mutation: Mutation) -> list[str]:
        path = self.source / "plugin" / mutation.file
        original = path.read_text()
        path.write_text(mutation.applied_to(original))
        self.make()
        output = self.run_tests(mutation.test).stdout
        path.write_text(original)
        # A plugin that does not load, or a placement that moves, shows no unsoundness.
        return [line for line in output.splitlines() if re.match("FAIL.*runs as the plain", line)]


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", default="", help="the conditions that match this pattern")
    arguments, configure_arguments = parser.parse_known_args()
    chosen = [mutation for mutation in MUTATIONS if re.search(arguments.only, mutation.condition)]
    for mutation in chosen:
        mutation.applied_to((SOURCE / "plugin" / mutation.file).read_text())
    survivors = 0
    with scratch_directory() as directory:
        copy = Copy(directory, configure_arguments)
        baseline = copy.run_tests(*{mutation.test for mutation in chosen})
        if baseline.status != 0:
            sys.exit(f"the tests fail without any mutation:\n{baseline.stdout}")
        for mutation in chosen:
            failures = copy.failures_under(mutation)
            survivors += not failures
            verdict, evidence = ("PASS", failures[-1][6:]) if failures else ("FAIL", "not caught")
            print(f"{verdict}: {mutation.condition}: {evidence}", flush=True)
    return int(survivors > 0)


if __name__ == "__main__":
    sys.exit(main())
