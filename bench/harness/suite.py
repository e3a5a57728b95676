# SPDX-License-Identifier: GPL-3.0-or-later
"""The main experiment: a group's programs in every column, relative to checks off."""

from collections.abc import Sequence
from dataclasses import dataclass

from .builder import Builds
from .chart import ChartRow, draw_chart
from .columns import CLANG, OFF, PLAIN, SIDECHECK, Column
from .figures import Figure, Figures, Row
from .goals import Goals
from .programs import Program
from .results import Results, table, verdict, with_interval
from .stats import NOISE_FLOOR, Estimate, share_hidden
from .timing import Rounds, Timings


@dataclass(frozen=True)
class Settings:
    group: str
    # "own", or the sanitizer that stands in for the programs' own checks.
    checks: str
    tuning: str
    rounds: Rounds


def program_table(figures: Figures, rows: Sequence[Row]) -> str:
    def cell(row: Row, column: Column) -> str:
        if column.name not in row.wall:
            return ""
        cpu = f" ({row.cpu[column.name].value:.2f})" if column == SIDECHECK else ""
        return f"{row.wall[column.name].value:.2f}{cpu}"

    def against_plain(row: Row) -> list[str]:
        plain = row.wall[PLAIN.name]
        hidden = share_hidden(plain.value, row.wall[SIDECHECK.name].value)
        return [
            f"{hidden:.0%}" if plain.low >= NOISE_FLOOR else "",
            f"{figures.builds.compile_time(row.programs, SIDECHECK):.2f}",
            f"{figures.builds.text_size(row.programs, SIDECHECK):.2f}",
        ]

    compared = SIDECHECK in figures.rivals
    titles = [column.title + " (CPU)" * (column == SIDECHECK) for column in figures.columns]
    return table(
        ["Program", "Off, s", *titles, *["Hidden", "Compile", "Text"] * compared, "Target"],
        [
            [row.title, f"{row.off_seconds:.3f}"]
            + [cell(row, column) for column in figures.columns]
            + (against_plain(row) if compared else [])
            + [row.verdict]
            for row in rows
        ],
    )


def mean_table(columns: Sequence[Column], rows: Sequence[Row]) -> str:
    def cells(ratios: dict[str, Estimate]) -> list[str]:
        return [with_interval(ratios[c.name]) if c.name in ratios else "" for c in columns]

    return table(
        ["95% intervals", *(column.title for column in columns), "Target"],
        [[row.title, *cells(row.wall), row.verdict] for row in rows]
        + [[f"{row.title}, CPU time", *cells(row.cpu), ""] for row in rows],
    )


def figure_table(columns: Sequence[Column], lines: Sequence[Figure]) -> str:
    def cells(line: Figure) -> list[str]:
        style = ".0%" if line.is_share else ".2f"
        values = (line.values.get(column.name) for column in columns)
        claim = line.claim
        return [
            line.title,
            *(with_interval(value, style) if value else "" for value in values),
            f"{claim.target:{style}} {verdict(claim.met)}" if claim else "",
        ]

    titles = [column.title for column in columns]
    return table(["Against the plain build", *titles, "Target"], [*map(cells, lines)])


def summarize(figures: Figures, settings: Settings) -> Results:
    rows = [figures.program_row(program) for program in figures.programs]
    means, lines = [*figures.mean_rows()], [*figures.against_plain()]
    sanitizer = "" if settings.checks == "own" else f" under -fsanitize={settings.checks}"
    method = f"{settings.tuning} tuning, {settings.rounds}"
    caption = f"Group '{settings.group}'{sanitizer}. Time relative to checks off: {method}."
    if CLANG in figures.columns:
        caption += (
            " Clang is relative to Clang with checks off, which is relative to GCC with checks off."
            " The target for the mean of C and C++ is Clang's ratio."
        )
    text = [caption, program_table(figures, rows), mean_table(figures.columns, means)]
    if lines:
        text.append(figure_table(figures.rivals, lines))
    libasan = figures.libasan_share(figures.programs)
    if libasan is not None:
        in_loops = figures.libasan_share([p for p in figures.programs if p.is_loop_program])
        text.append(
            f"libasan's allocator, interceptors and start-up are {libasan:.0%} of ASan's delay"
            + ("." if in_loops is None else f", and {in_loops:.0%} on the loop programs.")
        )
    chart = draw_chart(
        [ChartRow(row.title, row.wall) for row in means],
        [ChartRow(row.title, row.wall) for row in rows],
        method,
    )
    checks = "" if settings.checks == "own" else f"-{settings.checks}"
    data = {
        "group": settings.group,
        "checks": settings.checks,
        "tuning": settings.tuning,
        "size": settings.rounds.size,
        "repetitions": settings.rounds.first,
        "programs": rows,
        "means": means,
        "against_plain": lines,
        "libasan_share": libasan,
        "compilations": figures.builds.costs,
        "samples": figures.timings.samples,
    }
    name = f"{settings.group}{checks}-{settings.tuning}"
    return Results(name, text, data, figures.timings.failures, chart)


def measure(
    builds: Builds,
    programs: Sequence[Program],
    columns: Sequence[Column],
    settings: Settings,
    goals: Goals,
) -> Results:
    timings = Timings(failures=dict(builds.failures))
    shown = [c for c in columns if c != OFF and any(map(c.can_build, programs))]
    figures = Figures(timings, builds, programs, shown, goals)
    timings.measure("Timing", builds.executables, settings.rounds.size, settings.rounds.first)
    deciding = {
        program.name: {
            column: executable
            for column, executable in builds.executables[program.name].items()
            if column in figures.deciding_columns(program)
        }
        for program in figures.programs
    }
    timings.repeat_until_decided(deciding, settings.rounds, figures.undecided)
    return summarize(figures, settings)
