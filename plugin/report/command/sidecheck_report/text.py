# SPDX-License-Identifier: GPL-3.0-or-later
"""The summary for a terminal."""

from collections.abc import Iterator

from .summary import Summary
from .wording import printable

COSTLIEST_SHOWN = 10


def table(summary: Summary) -> Iterator[str]:
    rows = [["placement", *summary.kinds, "total", "share"]]
    for placement, total in summary.by_placement.items():
        cells = [f"{summary.cells[placement, kind]:,}" for kind in summary.kinds]
        rows.append([placement, *cells, f"{total:,}", summary.share(total)])
    totals = [f"{summary.by_kind[kind]:,}" for kind in summary.kinds]
    rows.append(["total", *totals, f"{summary.total:,}", ""])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()


def costliest(summary: Summary) -> Iterator[str]:
    groups = summary.costliest(COSTLIEST_SHOWN)
    if not groups:
        yield "No check stayed on the main thread."
        return
    yield "The costliest checks that stayed on the main thread:"
    for group in groups:
        yield ""
        yield f"{group.position()}: in {group.example.function}: {group.checks()}, {group.cost()}"
        yield f"  reason: {group.verdict.reason}"
        yield f"  advice: {group.advice()}"


def render_text(summary: Summary) -> str:
    lines = [summary.headline()]
    if summary.total:
        lines += ["", *table(summary), "", *costliest(summary)]
    return "\n".join(map(printable, lines))
