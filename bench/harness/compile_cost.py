# SPDX-License-Identifier: GPL-3.0-or-later
"""What Sidecheck adds to a build of the suite: analysis time, compile time and text size."""

import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from .columns import PLAIN, SIDECHECK, Column
from .errors import BenchError
from .process import Outcome, run_successfully
from .programs import Program
from .progress import in_parallel
from .results import Results, table, verdict
from .toolchain import Toolchain

TIME_REPORT = ("-ftime-report", "-ftime-report-details")
# A phase's name, user time and system time. "`-" marks time that the line above spent in another.
TIME_LINE = re.compile(r"^ (.*?) *: *([\d.]+)(?: \( *\d+%\))? +([\d.]+)", re.MULTILINE)


def plugin_and_total_seconds(time_report: str) -> tuple[float, float]:
    """The plugin's CPU time, with the parts of GCC that it calls, and the whole compiler's."""
    plugin, total, parent = 0.0, None, ""
    for name, user, system in TIME_LINE.findall(time_report):
        if not name.startswith("`-"):
            parent = name
        if parent == "plugin execution":
            plugin += float(user) + float(system)
        elif name == "TOTAL":
            total = float(user) + float(system)
    if total is None:
        raise BenchError("GCC printed no time report")
    return plugin, total


def text_bytes(object_file: Path) -> int:
    sections = run_successfully(["size", "-A", object_file]).stdout
    return sum(map(int, re.findall(r"^\.text\S* +(\d+)", sections, re.MULTILINE)))


@dataclass(frozen=True)
class Cost:
    program: str
    plain_seconds: float
    sidecheck_seconds: float
    # From a separate compilation, since -ftime-report slows the compiler down.
    plugin_seconds: float
    reported_seconds: float
    plain_text: int
    sidecheck_text: int


@dataclass(frozen=True)
class Measure:
    title: str
    target: float
    style: str
    # The numerator and the denominator.
    parts: Callable[[Cost], tuple[float, float]]

    def of(self, costs: Sequence[Cost]) -> float:
        numerator, denominator = map(sum, zip(*map(self.parts, costs), strict=True))
        return float(numerator / denominator) if denominator else 0

    def cell(self, costs: Sequence[Cost]) -> str:
        return format(self.of(costs), self.style)


MEASURES = (
    Measure("Analysis time", 0.035, ".1%", lambda c: (c.plugin_seconds, c.reported_seconds)),
    Measure("Compile time", 1.10, ".2f", lambda c: (c.sidecheck_seconds, c.plain_seconds)),
    Measure("Text size", 1.25, ".2f", lambda c: (c.sidecheck_text, c.plain_text)),
)


def measure_program(toolchain: Toolchain, program: Program, rounds: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:

        def compile_as(column: Column, *flags: str) -> Outcome:
            arguments = [*flags, "-c", str(program.source), "-o", f"{column.name}.o"]
            return run_successfully(toolchain.command(program, column, arguments), Path(scratch))

        # First, so that both timed compilations find the headers in memory.
        plugin, total = plugin_and_total_seconds(compile_as(SIDECHECK, *TIME_REPORT).stderr)
        pairs = [(compile_as(PLAIN), compile_as(SIDECHECK)) for _ in range(rounds)]
        return Cost(
            program.name,
            plain_seconds=median(plain.cpu_seconds for plain, _ in pairs),
            sidecheck_seconds=median(ours.cpu_seconds for _, ours in pairs),
            plugin_seconds=plugin,
            reported_seconds=total,
            plain_text=text_bytes(Path(scratch, f"{PLAIN.name}.o")),
            sidecheck_text=text_bytes(Path(scratch, f"{SIDECHECK.name}.o")),
        )


def measure(toolchain: Toolchain, programs: Sequence[Program], rounds: int, jobs: int) -> Results:
    toolchain.identity(SIDECHECK)  # Without its plugin, the launcher would compile plainly.
    costs = in_parallel(
        "Compiling", lambda program: measure_program(toolchain, program, rounds), programs, jobs
    )
    caption = (
        "The plugin's share of the compiler's CPU time, then CPU time and machine code relative to"
        f" the plain build, each summed over the programs. Compilations timed: {rounds} of each."
    )
    totals = table(
        ["What", "Sidecheck", "Target"],
        [
            [m.title, m.cell(costs), f"{m.target:{m.style}} {verdict(m.of(costs), m.target)}"]
            for m in MEASURES
        ],
    )
    every = table(
        ["Program", "Plain, s", *(m.title for m in MEASURES)],
        [[c.program, f"{c.plain_seconds:.2f}", *(m.cell([c]) for m in MEASURES)] for c in costs],
    )
    return Results(
        "compile-cost", [caption, totals, every], {"repetitions": rounds, "programs": costs}
    )
