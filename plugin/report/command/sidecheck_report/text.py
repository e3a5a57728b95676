# SPDX-License-Identifier: GPL-3.0-or-later
"""The summary for a terminal."""

from collections.abc import Iterator

from .advice import advice_for_guard, explain
from .lines import describe_checks, describe_origins
from .summary import Executions, Summary, by_cost
from .wording import EXECUTION_HEADINGS, counted, printable, short_path

MOST_SHOWN = 10  # Of lines, guards and files.
MOST_REASONS = 3  # For one line.


def aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()


def placements(summary: Summary) -> Iterator[str]:
    rows = [["placement", *summary.kinds, "total", "share"]]
    for placement, total in summary.by_placement.items():
        cells = [f"{summary.cells[placement, kind]:,}" for kind in summary.kinds]
        rows.append([placement, *cells, f"{total:,}", summary.share(total)])
    totals = [f"{summary.by_kind[kind]:,}" for kind in summary.kinds]
    rows.append(["total", *totals, f"{summary.total:,}", ""])
    return aligned(rows)


def shares(title: str, executions: list[tuple[str, Executions]]) -> Iterator[str]:
    rows = [[short_path(name), f"{each.total():,}", *each.shares()] for name, each in executions]
    return aligned([[title, *EXECUTION_HEADINGS], *rows])


def measured(summary: Summary) -> Iterator[str]:
    yield from ["", summary.measured_headline(), ""]
    yield from shares("kind", by_cost(summary.executions_by_kind))
    yield ""
    files = by_cost(summary.executions_by_file)
    yield from shares("file", files[:MOST_SHOWN])
    if len(files) > MOST_SHOWN:
        yield f"and {counted(len(files) - MOST_SHOWN, 'cheaper file')}, which --html lists"


def costliest(summary: Summary) -> Iterator[str]:
    lines = summary.costliest(MOST_SHOWN)
    if not lines:
        yield f"No check {'ran' if summary.project.is_measured else 'stayed'} on the main thread."
        return
    yield from ["The costliest checks that stayed on the main thread.", summary.ranking()]
    for line in lines:
        yield ""
        checks = describe_checks(line.groups)
        yield f"{line.position()}: in {line.function()}: {checks}, {summary.cost_of(line)}"
        if origins := describe_origins(line):
            yield f"  costliest: {origins}"
        for reason, advice in explain(line)[:MOST_REASONS]:
            yield f"  reason: {reason}"
            yield f"  advice: {advice}"


def failing_guards(summary: Summary) -> Iterator[str]:
    if summary.failing_guards:
        yield from ["", "Guards that mostly fail:"]
    for failing in summary.failing_guards[:MOST_SHOWN]:
        yield ""
        yield f"{failing.line.position()}: in {failing.line.function()}: {failing.outcome()}"
        yield f"  it needs: {failing.guard.condition}"
        yield f"  advice: {advice_for_guard(failing.guard)}"


def render_text(summary: Summary) -> str:
    lines = [summary.headline()]
    if summary.total:
        lines += ["", *placements(summary)]
        if summary.project.is_measured:
            lines += measured(summary)
        lines += ["", *costliest(summary), *failing_guards(summary)]
    return "\n".join(map(printable, lines))
