# SPDX-License-Identifier: GPL-3.0-or-later
"""Checks that Sidecheck gets along with the rest of a command line."""

import re
import shlex
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from kernels import Dialect, write_kernel
from nests import Batch
from programs import Program, judge
from support import (
    DEFAULT,
    FORCED_HELPER,
    HERE,
    Setting,
    Tally,
    argument_parser,
    plain_compiler,
    run,
    scratch_directory,
    sidecheck_compiler,
    summarise_error,
    take_rows,
    tally_all,
)

FLAG_SETS = [
    "-fopenmp",
    "-fPIC",
    "-static",
    "-fnon-call-exceptions",
    "-fsanitize=address",
    "--coverage",
    "-flto -g",
]
MORE_FLAG_SETS = [
    "-O1",
    "-Os",
    "-O3 -funroll-loops -fno-strict-aliasing",
    "-fsanitize=undefined",
    "-fstack-protector-all -D_FORTIFY_SOURCE=2 -fstack-clash-protection",
    "-ftrapv -frounding-math",
    "-finstrument-functions",
    "-fipa-pta -fno-inline-functions",
]
SUITE = HERE.parent.parent / "bench" / "suite"
WARNING = re.compile(r"warning: .*\[-W([\w+-]+)")


class Fault(Exception):
    pass


class Subject:
    """A program, and a directory in which to compile it."""

    def __init__(self, program: Program, setting: Setting, directory: Path) -> None:
        self.program, self.setting, self.directory = program, setting, directory

    def build(self, *flags: str, plain: bool = False, source: str | None = None) -> str:
        """Returns the diagnostics."""
        own = self.program.source
        compiler = plain_compiler(own) if plain else sidecheck_compiler(own, self.setting)
        result = run([*compiler, source or own, *self.program.flags, *flags], self.directory)
        if result.status != 0:
            raise Fault(summarise_error(result.stderr))
        return result.stderr

    def object_code(self, *flags: str, plain: bool = False) -> bytes:
        self.build("-c", "-o", "subject.o", *flags, plain=plain)
        return (self.directory / "subject.o").read_bytes()

    def run_without_fault(self) -> None:
        options = f"helper={self.setting.helper}"
        run(["./a.out", *self.program.runs[0]], self.directory, SIDECHECK_OPTIONS=options)


def debug_information_changes_no_code(subject: Subject) -> None:
    subject.object_code("-g", "-fcompare-debug")


def objects_are_reproducible(subject: Subject) -> None:
    # Collecting garbage early and often moves every tree, and frees those that lack a root.
    eager_collection = ["--param=ggc-min-expand=2", "--param=ggc-min-heapsize=0"]
    if subject.object_code() != subject.object_code(*eager_collection):
        raise Fault("two builds differ")


def no_warning_is_gained(subject: Subject) -> None:
    flags = ["-c", "-Wall", "-Wextra", "-Wnull-dereference", "-Wstrict-overflow=1"]
    plain, actual = (
        set(WARNING.findall(subject.build(*flags, plain=is_plain))) for is_plain in (True, False)
    )
    if actual - plain:
        raise Fault(f"new warnings: {', '.join(sorted(actual - plain))}")


def unoptimised_code_is_untouched(subject: Subject) -> None:
    for level in ("-O0", "-Og"):
        if subject.object_code(level) != subject.object_code(level, plain=True):
            raise Fault(f"the object differs at {level}")


def precompiled_headers_work(subject: Subject) -> None:
    def placements(*flags: str) -> list[tuple[str, str]]:
        subject.build("-c", *flags, source="user.cc")
        return sorted((row["line"], row["placement"]) for row in take_rows(subject.directory))

    (subject.directory / "all.hh").write_text(f'#include "{subject.program.source}"\n')
    (subject.directory / "user.cc").write_text('#include "all.hh"\n')
    expected = placements()
    subject.build("-c", source="all.hh")
    (subject.directory / "all.hh").write_text("#error the precompiled header was not used\n")
    if not expected or placements("-Winvalid-pch", "-Werror") != expected:
        raise Fault("placements differ")


def coverage_is_the_same(subject: Subject) -> None:
    counts = []
    for is_plain in (True, False):
        subject.build("--coverage", plain=is_plain)
        subject.run_without_fault()
        (data,) = subject.directory.glob("*.gcda")
        counts.append(data.read_bytes()[16:])  # The header has a time stamp.
        data.unlink()
    if counts[0] != counts[1]:
        raise Fault("counters differ")


def a_plain_profile_can_be_used(subject: Subject) -> None:
    subject.build("-fprofile-generate", plain=True)
    subject.run_without_fault()
    subject.build("-fprofile-use", "-Werror=missing-profile", "-Werror=coverage-mismatch")


Property = Callable[[Subject], None]
OF_OBJECTS: list[Property] = [
    debug_information_changes_no_code,
    objects_are_reproducible,
    no_warning_is_gained,
]
OF_PROGRAMS: list[Property] = [
    unoptimised_code_is_untouched,
    coverage_is_the_same,
    a_plain_profile_can_be_used,
]


def judge_property(holds: Property, program: Program, setting: Setting) -> Tally:
    tally = Tally()
    tally.counts["properties"] += 1
    with scratch_directory() as directory:
        try:
            holds(Subject(program, setting, directory))
        except Fault as fault:
            tally.faults.append(f"{holds.__name__}: {program.name} with {setting}: {fault}")
    return tally


def cases_for(
    program: Program, properties: list[Property], flag_sets: list[str]
) -> list[Callable[[], Tally]]:
    cases: list[Callable[[], Tally]] = [
        partial(judge_property, holds, program, setting)
        for holds in properties
        for setting in (DEFAULT, FORCED_HELPER)
    ]
    for flags in flag_sets:
        variant = replace(program, flags=[*program.flags, *flags.split()], seconds=60)
        cases.append(partial(judge, variant))
    return cases


def benchmarks() -> list[Program]:
    programs = []
    for source in sorted(SUITE.iterdir()):
        if flags := re.search(r"^(?://|!) on: (.*)", source.read_text(), re.MULTILINE):
            runs = (("test",), ("test", "fault"))
            programs.append(Program(source.name, source, shlex.split(flags[1]), runs=runs))
    return programs


def generated(directory: Path, number: int) -> Program:
    dialect = Dialect(is_cxx=number % 2 == 1)
    source = directory / f"kernels{number}{'.cc' if dialect.is_cxx else '.c'}"
    seeds = range(10 * number, 10 * number + 10)
    source.write_text(Batch.translation_unit([write_kernel(seed, dialect) for seed in seeds]))
    return Program(f"kernels {seeds}", source, ["-O3" if number % 3 else "-O2", f"-I{HERE}"])


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--all", action="store_true", help="more flags, and the benchmark suite")
    is_long = parser.parse_args().all
    runs = tuple((str(fault),) for fault in range(5))
    subject = Program("placements.cc", HERE / "placements.cc", ["-O2"], runs=runs)
    cases = cases_for(
        subject,
        [*OF_OBJECTS, *OF_PROGRAMS, precompiled_headers_work],
        FLAG_SETS + MORE_FLAG_SETS * is_long,
    )
    with scratch_directory() as directory:
        # Unit 2 has a loop that seems endless once it has lost its checks.
        for number in range(30) if is_long else [2]:
            cases += cases_for(generated(directory, number), OF_OBJECTS, [])
        for index, program in enumerate(benchmarks() if is_long else []):
            cases += cases_for(program, OF_OBJECTS, [FLAG_SETS[index % len(FLAG_SETS)]])
        total = tally_all("flags", lambda case: case(), cases, ["programs", "properties"])
        return int(bool(total.faults))


if __name__ == "__main__":
    sys.exit(main())
