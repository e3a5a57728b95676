# SPDX-License-Identifier: GPL-3.0-or-later
"""Shows that the verifier and the tests can fail: breaks one soundness condition at a time.

A mutant is the one changed file, made into a plugin that depends on the built one. The dynamic
linker then prefers the mutant's definitions, so nothing else is compiled or linked again.

Without --compile, this only confirms that each mutation still applies.
"""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from mutation_table import MUTATIONS, Mutation
from support import HERE, Result, argument_parser, run, scratch_directory

SOURCE = HERE.parent.parent
SECONDS = 1800
# A plugin that does not load, or a placement that moves, shows no unsoundness.
WRONG_BEHAVIOUR = re.compile(
    r"^FAIL: (.*(runs as the plain build|Sidecheck: \d|planted faults: .*: run \d).*)", re.MULTILINE
)


def mutated_source(mutation: Mutation) -> str | None:
    path = SOURCE / "plugin" / mutation.file
    return mutation.applied_to(path.read_text()) if path.exists() else None


def stale_parts_of(mutation: Mutation, tests: list[str]) -> list[str]:
    parts = []
    if mutated_source(mutation) is None:
        parts.append(f"plugin/{mutation.file} does not hold '{mutation.sound}' exactly once")
    if not any(mutation.test in test for test in tests):
        parts.append(f"no test matches '{mutation.test}'")
    return parts


class MutantBuild:
    """A build directory that shares all but the plugin with the real one."""

    def __init__(self, directory: Path, compiler: list[str]) -> None:
        self.directory, self.real = directory, Path(os.environ["SIDECHECK"]).resolve().parent
        self.compiler = [*compiler, "-O0", "-w"]
        for name in (".libs", "link", "sidecheck.so"):
            (directory / name).symlink_to(self.real / name)
        shutil.copy2(self.real / "sidecheck", directory)  # It looks for the plugin beside itself.
        script = Path(shutil.copy2(self.real / "run-tests", directory))
        script.write_text(re.sub("(?<=BUILDDIR=)'.*'", f"'{directory}'", script.read_text()))
        (directory / "plugin.h").write_text('#include "support/gcc.h"\n')
        self.compile("-x", "c++-header", "plugin.h", "-o", "plugin.h.gch")

    def compile(self, *arguments: str) -> None:
        result = run([*self.compiler, *arguments], self.directory, SECONDS)
        if result.status != 0:
            sys.exit(f"cannot compile {' '.join(arguments)}:\n{result.stderr}")

    def run_tests(self, *patterns: str) -> Result:
        return run(["./run-tests", *patterns], self.directory, SECONDS)

    def evidence_against(self, mutation: Mutation) -> str | None:
        (self.directory / "mutant.cc").write_text(mutated_source(mutation) or "")
        (self.directory / "sidecheck.so").unlink()
        linking = ["-shared", "-Wl,--no-as-needed", str(self.real / "sidecheck.so")]
        self.compile("-include", "plugin.h", "mutant.cc", *linking, "-o", "sidecheck.so")
        output = self.run_tests(mutation.test).stdout
        if mutation.invariant:
            log = (self.directory / "test-results" / "sidecheck.log").read_text(errors="replace")
            found = re.search(f"broken (invariant {mutation.invariant}: [-\\w ,']*)", log)
        else:
            found = WRONG_BEHAVIOUR.search(output)
        return found[1][:160] if found else None


def count_survivors(mutations: list[Mutation], compiler: list[str]) -> int:
    survivors = 0
    with scratch_directory() as directory:
        build = MutantBuild(directory, compiler)
        baseline = build.run_tests(*{mutation.test for mutation in mutations})
        if baseline.status != 0:
            sys.exit(f"the tests fail without any mutation:\n{baseline.stdout}")
        for mutation in mutations:
            evidence = build.evidence_against(mutation)
            survivors += not evidence
            verdict = "PASS" if evidence else "FAIL"
            print(f"{verdict}: {mutation.condition}: {evidence or 'not caught'}", flush=True)
    print(f"{len(mutations) - survivors} of {len(mutations)} mutations caught")
    return survivors


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--compile", help="the command that compiles the plugin's sources")
    parser.add_argument("--only", default="", help="the conditions that match this pattern")
    arguments = parser.parse_args()
    chosen = [mutation for mutation in MUTATIONS if re.search(arguments.only, mutation.condition)]
    tests = [str(path) for path in HERE.parent.glob("*/*.*")]
    stale = [f"{one.condition}: {part}" for one in chosen for part in stale_parts_of(one, tests)]
    for problem in stale if chosen else ["no mutation is chosen"]:
        print(f"FAIL: {problem}")
    if stale or not chosen:
        return 1
    print("PASS: every mutation applies", flush=True)
    if not arguments.compile:
        return 0
    return int(count_survivors(chosen, shlex.split(arguments.compile)) > 0)


if __name__ == "__main__":
    sys.exit(main())
