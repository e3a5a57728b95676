# SPDX-License-Identifier: GPL-3.0-or-later
"""The main experiment: every program in every column, relative to checks off."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from .chart import ChartRow, draw_chart
from .columns import CLANG, OFF, PLAIN, SIDECHECK, Column
from .programs import Program
from .results import Results, table, verdict, with_interval
from .stats import Estimate
from .timing import Clock, Timings

MEAN_TARGET = 1.12


@dataclass(frozen=True)
class Row:
    """A program, or a mean of several: its ratios by column."""

    title: str
    wall: dict[str, Estimate]
    cpu: dict[str, Estimate]
    # The most that Sidecheck's wall ratio may be.
    target: float | None
    off_seconds: float | None = None

    @property
    def verdict(self) -> str:
        if self.target is None or SIDECHECK.name not in self.wall:
            return ""
        return f"{self.target:.2f} {verdict(self.wall[SIDECHECK.name], self.target)}"


@dataclass(frozen=True)
class Summary:
    timings: Timings
    # All but checks off.
    columns: Sequence[Column]

    def _ratios(self, programs: Sequence[Program], clock: Clock) -> dict[str, Estimate]:
        return {
            column.name: self.timings.mean(programs, column.name, column.baseline, clock)
            for column in self.columns
            if all(self.timings.has(program, column.name) for program in programs)
        }

    def program_row(self, program: Program) -> Row:
        wall = self._ratios([program], "wall")
        plain = wall[PLAIN.name].value if PLAIN.name in wall else None
        return Row(
            program.name,
            wall,
            self._ratios([program], "cpu"),
            target=program.target.bound(plain) if program.target else None,
            off_seconds=median(self.timings.seconds(program, OFF.name)),
        )

    def mean_rows(self, programs: Sequence[Program], whole_suite: bool) -> list[Row]:
        """The mean of all programs, and of those that Clang built, where Clang is the target."""
        if not programs:
            return []
        wall, cpu = self._ratios(programs, "wall"), self._ratios(programs, "cpu")
        rows = [Row("Geometric mean", wall, cpu, MEAN_TARGET if whole_suite else None)]
        shared = [program for program in programs if self.timings.has(program, CLANG.name)]
        if shared:
            wall, cpu = self._ratios(shared, "wall"), self._ratios(shared, "cpu")
            rows.append(Row("Geometric mean, C and C++", wall, cpu, wall[CLANG.name].value))
        return rows

    def program_table(self, rows: Sequence[Row]) -> str:
        def cell(row: Row, column: Column) -> str:
            if column.name not in row.wall:
                return ""
            cpu = f" ({row.cpu[column.name].value:.2f})" if column == SIDECHECK else ""
            return f"{row.wall[column.name].value:.2f}{cpu}"

        titles = [column.title + " (CPU)" * (column == SIDECHECK) for column in self.columns]
        return table(
            ["Program", "Off, s", *titles, "Target"],
            [
                [row.title, f"{row.off_seconds:.3f}"]
                + [cell(row, column) for column in self.columns]
                + [row.verdict]
                for row in rows
            ],
        )

    def mean_table(self, rows: Sequence[Row]) -> str:
        def cells(ratios: dict[str, Estimate]) -> list[str]:
            return [with_interval(ratios[c.name]) if c.name in ratios else "" for c in self.columns]

        return table(
            ["95% intervals", *(column.title for column in self.columns), "Target"],
            [[row.title, *cells(row.wall), row.verdict] for row in rows]
            + [[f"{row.title}, CPU time", *cells(row.cpu), ""] for row in rows],
        )


def summarize(
    timings: Timings,
    programs: Sequence[Program],
    columns: Sequence[Column],
    settings: dict[str, str | int],
    whole_suite: bool,
) -> Results:
    summary = Summary(timings, [column for column in columns if column != OFF])
    timed = [program for program in programs if program.name in timings.samples]
    rows = [summary.program_row(program) for program in timed]
    means = summary.mean_rows(timed, whole_suite and not timings.failures)
    method = "{tuning} tuning, {size} size, medians of {repetitions} interleaved runs"
    caption = f"Time relative to checks off: {method.format(**settings)}."
    if CLANG in columns:
        caption += (
            " Clang is relative to Clang with checks off, which is relative to GCC with checks off."
            " The target for the mean of C and C++ is Clang's ratio."
        )
    chart = draw_chart(
        [ChartRow(row.title, row.wall) for row in means],
        [ChartRow(row.title, row.wall) for row in rows],
        method.format(**settings),
    )
    return Results(
        f"suite-{settings['tuning']}",
        [caption, summary.program_table(rows), summary.mean_table(means)],
        {**settings, "programs": rows, "means": means, "samples": timings.samples},
        timings.failures,
        chart,
    )
