# SPDX-License-Identifier: GPL-3.0-or-later
"""What Sidecheck adds to a build of the suite: analysis time, compile time and text size."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .builder import Builder
from .columns import PLAIN, SIDECHECK
from .errors import BenchError
from .goals import SUITE_GOALS
from .programs import Program
from .results import Results, table, verdict

ANALYSIS_TIME_TARGET = 0.035
TIME_REPORT = ("-ftime-report", "-ftime-report-details")
# A column of its own, since -ftime-report slows the compiler down.
REPORTING = replace(SIDECHECK, name="time-report", flags=TIME_REPORT)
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
            total = (total or 0) + float(user) + float(system)
    if total is None:
        raise BenchError("GCC printed no time report")
    return plugin, total


@dataclass(frozen=True)
class Row:
    title: str
    plain_seconds: float
    analysis_time: float
    compile_time: float
    text_size: float


def measure(builder: Builder, programs: Sequence[Program]) -> Results:
    builds = builder.build_all(programs, (PLAIN, SIDECHECK, REPORTING))

    def row(title: str, names: Sequence[str]) -> Row:
        costs = [builds.costs[name] for name in names]
        reports = "".join(cost[REPORTING.name].messages for cost in costs)
        plugin, total = plugin_and_total_seconds(reports)
        return Row(
            title,
            sum(cost[PLAIN.name].seconds for cost in costs),
            plugin / total if total else 0,
            builds.compile_time(names, SIDECHECK),
            builds.text_size(names, SIDECHECK),
        )

    rows = [row(name, [name]) for name in builds.costs]
    if not rows:
        return Results("compile-cost", [], {}, builds.failures)
    whole = row("All", list(builds.costs))
    figures = (
        ("Analysis time", ".1%", whole.analysis_time, ANALYSIS_TIME_TARGET),
        ("Compile time", ".2f", whole.compile_time, SUITE_GOALS.compile_time),
        ("Text size", ".2f", whole.text_size, SUITE_GOALS.text_size),
    )
    caption = (
        "The plugin's share of the compiler's CPU time, then CPU time and machine code relative to"
        " the plain build, each summed over the programs."
    )
    totals = table(
        ["What", "Sidecheck", "Target"],
        [
            [title, f"{value:{style}}", f"{target:{style}} {verdict(value <= target)}"]
            for title, style, value, target in figures
            if target is not None
        ],
    )
    every = table(
        ["Program", "Plain, s", *(title for title, *_ in figures)],
        [
            [r.title, f"{r.plain_seconds:.2f}", f"{r.analysis_time:.1%}"]
            + [f"{r.compile_time:.2f}", f"{r.text_size:.2f}"]
            for r in rows
        ],
    )
    data = {"all": whole, "programs": rows}
    return Results("compile-cost", [caption, totals, every], data, builds.failures)
