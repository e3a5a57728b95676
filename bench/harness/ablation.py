# SPDX-License-Identifier: GPL-3.0-or-later
"""The helper-thread paper's experiment: the share of the checks' delay that each method hides."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from .columns import OFF, PLAIN, SIDECHECK, Column
from .programs import Program
from .results import Results, table, with_interval
from .stats import NOISE_FLOOR, Estimate, share_hidden
from .timing import Rounds, Timings


def paper_method(name: str, *disabled: str) -> Column:
    """The paper has none of the first three placements, and no specialised paths."""
    steps = ",".join(("prove", "hoist", "ahead", "paths", *disabled))
    return Column(name.lower(), name, sidecheck=("--mode=relaxed", f"--disable={steps}"))


METHODS = (
    paper_method("Relaxation", "assign", "speculate"),
    paper_method("Assignment", "speculate"),
    paper_method("Speculation"),
    SIDECHECK,
)
COLUMNS = (OFF, PLAIN, *METHODS)

# Percentages from the paper's table 3, for its three methods. Its equake and bzip2 stand beside
# the programs of the same kind here.
PAPER = {
    "sort-bubble": (-210, 21.4, 24.9),
    "sort-insertion": (64.0, 1.11, 41.0),
    "sort-merge": (-281, -22.3, 48.6),
    "sort-quick": (-151, 2.61, 39.9),
    "sort-selection": (78.5, 78.5, 78.5),
    "sort-shell": (44.1, 44.1, 44.1),
    "block-sparse": (32.2, 65.6, 65.6),
    "block-sort-compress": (-270, -70.8, 70.2),
}
GROUPS = {"Mean of sorts": "sort-", "Mean of the other two": "block-"}


@dataclass(frozen=True)
class Row:
    program: str
    plain: Estimate
    # Each method's time relative to checks off, and the share that it hides.
    ratios: list[float]
    hidden: list[float | None]
    negligible: bool


def measure_row(timings: Timings, program: Program) -> Row:
    plain = timings.mean([program], PLAIN.name, OFF.name)
    ratios = [timings.mean([program], method.name, OFF.name).value for method in METHODS]
    hidden = [share_hidden(plain.value, ratio) for ratio in ratios]
    return Row(program.name, plain, ratios, hidden, negligible=plain.low < NOISE_FLOOR)


def percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.0%}"


def paper_cell(programs: Sequence[str]) -> str:
    by_method = zip(*(PAPER[name] for name in programs if name in PAPER), strict=True)
    return ", ".join(f"{fmean(shares):.0f}%" for shares in by_method)


def program_cells(row: Row) -> list[str]:
    methods = zip(row.hidden, row.ratios, strict=True)
    return [
        row.program + " †" * row.negligible,
        with_interval(row.plain),
        *(f"{percent(share)} ({ratio:.2f})" for share, ratio in methods),
        paper_cell([row.program]),
    ]


def mean_cells(title: str, prefix: str, rows: Sequence[Row]) -> list[str]:
    group = [name for name in PAPER if name.startswith(prefix)]
    counted = [row.hidden for row in rows if row.program in group and not row.negligible]
    means = [
        percent(fmean(hidden[method] or 0 for hidden in counted) if counted else None)
        for method in range(len(METHODS))
    ]
    return [title, f"{len(counted)} of {len(group)} counted", *means, paper_cell(group)]


def summarize(timings: Timings, programs: Sequence[Program], rounds: Rounds) -> Results:
    rows = [measure_row(timings, p) for p in programs if p.name in timings.samples]
    caption = (
        "Share of the checks' delay that is hidden, (plain − ours) / (plain − off), with time"
        f" relative to checks off in brackets: {rounds}. Relaxation, assignment and speculation"
        " each add to the one before."
    )
    shares = table(
        ["Program", "Plain / off", *(method.title for method in METHODS), "The paper's three"],
        [*map(program_cells, rows), *(mean_cells(*group, rows) for group in GROUPS.items())],
    )
    note = "† The checks' delay may be under 3%, so the shares say little and no mean counts them."
    return Results(
        "ablation",
        [caption, shares, note],
        {
            "size": rounds.size,
            "repetitions": rounds.first,
            "methods": [method.name for method in METHODS],
            "programs": rows,
            "samples": timings.samples,
        },
        timings.failures,
    )
