# SPDX-License-Identifier: GPL-3.0-or-later
"""Compares Sidecheck with the plain build on a whole program that someone else wrote."""

import re
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from support import (
    DEFAULT,
    FORCED_HELPER,
    TIMED_OUT,
    Result,
    Tally,
    plain_compiler,
    run,
    scratch_directory,
    sidecheck_compiler,
    summarise_error,
    take_rows,
)

NOT_BUILT = "programs that GCC does not build"
# An address, an offset into a library, or the number of a process.
ADDRESS = re.compile(r"0x[0-9a-f]{5,}|\+0x[0-9a-f]+\)|==\d+==")
# UBSan shows the bytes around a bad pointer, and ASan their shadow.
MEMORY_DUMP = re.compile(r"^((  |=>)ADDRESS:)?([][ ]+[0-9a-f]{2})+[] ]*\n", re.MULTILINE)
# A variable whose accesses are all proved leaves ASan's frame. The one that is hit must stay.
FRAME_LAYOUT = re.compile(
    r"^    \[\d+, \d+\) ([^<\n]|<unknown>)*\n|^    \[\d+, \d+\)|(?<=at offset )\d+"
    r"|\d+(?= object\(s\))",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Program:
    name: str
    source: Path
    flags: list[str]
    seconds: float = 10  # A plain build that runs for longer is skipped.
    runs: tuple[tuple[str, ...], ...] = ((),)  # The arguments of each.
    last_defined_report: re.Pattern[str] | None = None  # What follows it is not compared.

    def defined_part_of(self, result: Result) -> Result:
        report = self.last_defined_report and self.last_defined_report.search(result.stderr)
        return Result(0, "", result.stderr[: report.end()]) if report else result


def without_layout(text: str) -> str:
    return FRAME_LAYOUT.sub("", MEMORY_DUMP.sub("", ADDRESS.sub("ADDRESS", text)))


def behaviour(arguments: tuple[str, ...], directory: Path, seconds: float, helper: str) -> Result:
    result = run(
        ["./a.out", *arguments],
        directory,
        seconds,
        SIDECHECK_OPTIONS=f"helper={helper}",
        GFORTRAN_ERROR_BACKTRACE="0",
    )
    return Result(result.status, without_layout(result.stdout), without_layout(result.stderr))


def first_difference(actual: Result, plain: Result) -> str:
    def lines(result: Result) -> list[str]:
        return [*result.stdout.splitlines(), *result.stderr.splitlines(), f"status {result.status}"]

    pairs = zip(lines(actual), lines(plain), strict=False)
    found, expected = next((pair for pair in pairs if pair[0] != pair[1]), (actual, plain))
    return f"'{str(found)[:300]}', not '{str(expected)[:300]}'"


def judge(program: Program) -> Tally:
    tally = Tally()
    arguments = [str(program.source), *program.flags]
    with scratch_directory() as directory:
        if run([*plain_compiler(program.source), *arguments], directory).status != 0:
            tally.counts[NOT_BUILT] += 1
            return tally
        expected = [behaviour(each, directory, program.seconds, "off") for each in program.runs]
        if any(result.status == TIMED_OUT for result in expected):
            tally.counts["programs that run too long"] += 1
            return tally
        if behaviour(program.runs[0], directory, program.seconds, "off") != expected[0]:
            tally.counts["programs that differ from run to run"] += 1
            return tally
        tally.counts["programs"] += 1
        for setting in (DEFAULT, FORCED_HELPER):
            where = f"{program.name} {' '.join(program.flags)} with {setting}"
            built = run([*sidecheck_compiler(program.source, setting), *arguments], directory)
            if built.status != 0:
                tally.faults.append(f"{where}: {summarise_error(built.stderr)}")
                break
            rows = take_rows(directory)
            tally.count_checks(rows)
            runs = zip(program.runs, expected, strict=True)
            for (each, plain), helper in product(runs, setting.helpers):
                actual = behaviour(each, directory, 10 * program.seconds, helper)
                if program.defined_part_of(actual) != program.defined_part_of(plain):
                    difference = first_difference(actual, plain)
                    tally.faults.append(f"{where}: under helper={helper}, {difference}")
            if not rows:
                break  # Without a check, settings make no difference.
    return tally
