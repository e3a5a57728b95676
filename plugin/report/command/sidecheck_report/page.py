# SPDX-License-Identifier: GPL-3.0-or-later
"""The summary as one page, with no script and nothing to fetch."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from .advice import advice_for_guard, explain
from .lines import Line, describe_checks, describe_origins
from .listing import Listing, read_listings
from .rows import PLACEMENTS
from .summary import Executions, Summary, by_cost
from .wording import EXECUTION_HEADINGS, MEANING, counted, percentage, printable, short_path

COSTLIEST_SHOWN = 25
MOST_OPEN_LISTINGS = 5
HEAT_LEVELS = 5
HEAT_STEP = 4  # Each level stands for this many times the cost of the one below.


def text(words: str) -> str:
    """Every string from a report file passes through here."""
    return escape(printable(words))


def colour(placement: str) -> str:
    return placement if placement in PLACEMENTS else "main"


def badge(placement: str) -> str:
    return f'<span class="badge {colour(placement)}">{text(placement)}</span>'


def bar(counts: dict[str, int], longest: int, titles: Iterable[str] = ()) -> str:
    """COUNTS are by placement, which gives each part its colour, and its title if it has none."""
    parts = "".join(
        f'<span class="{colour(placement)}" style="width:{count / longest:.3%}" '
        f'title="{count:,} {text(title)}"></span>'
        for (placement, count), title in zip(counts.items(), titles or counts, strict=True)
        if count
    )
    return f'<span class="bar">{parts}</span>'


def chart(summary: Summary) -> Iterator[str]:
    yield '<h2>By placement</h2><table id="placements" class="chart">'
    for placement, count in summary.by_placement.items():
        yield (
            f"<tr><th>{badge(placement)}<td class=quiet>{MEANING.get(placement, '')}"
            f"<td class=number>{count:,}<td class=number>{summary.share(count)}"
            f"<td class=plot>{bar({placement: count}, max(summary.by_placement.values()))}"
        )
    yield '</table><h2>By kind</h2><table id="kinds" class="chart"><tr><th>'
    yield from (f"<th class=number>{text(placement)}" for placement in summary.by_placement)
    yield "<th>"
    for kind in summary.kinds:
        counts = {placement: summary.cells[placement, kind] for placement in summary.by_placement}
        yield f"<tr><th>{text(kind)}"
        yield from (f"<td class=number>{count:,}" for count in counts.values())
        yield f"<td class=plot>{bar(counts, max(summary.by_kind.values()))}"
    yield "</table>"


class Links:
    """Leads to the source that the page shows."""

    def __init__(self, listings: list[Listing]) -> None:
        self.anchors = {listing.file: f"f{number}" for number, listing in enumerate(listings)}
        self.lines = {(listing.file, number) for listing in listings for number in listing.notes}

    def to_file(self, file: str) -> str:
        name = text(short_path(file))
        return f'<a href="#{self.anchors[file]}">{name}</a>' if file in self.anchors else name

    def to_line(self, line: Line) -> str:
        place = text(line.position())
        if (line.file, line.number) in self.lines:
            place = f'<a href="#{self.anchors[line.file]}-{line.number}">{place}</a>'
        return f"{place}<br><span class=quiet>{text(line.function())}</span>"


def heat_of(line: Line, summary: Summary) -> int:
    """From 0, for a line that costs nothing, to HEAT_LEVELS. An estimate gets no heat."""
    if not summary.project.is_measured or not 0 < line.cycles < math.inf:
        return 0
    steps = math.log(min(summary.lines[0].cycles / line.cycles, HEAT_STEP**HEAT_LEVELS), HEAT_STEP)
    return max(HEAT_LEVELS - int(steps), 1)


def shares(title: str, rows: list[tuple[str, Executions]], summary: Summary) -> Iterator[str]:
    """The names in ROWS are markup already."""
    yield f'<div class=scrolls><table id="executed-by-{title}" class="chart"><tr><th>{title}'
    yield from (f"<th class=number>{each}" for each in (*EXECUTION_HEADINGS, "of the cost"))
    yield "<th>"
    for name, each in rows:
        cost = percentage(each.cycles, summary.executions.cycles)
        cells = [f"{each.total():,}", *each.shares(), cost]
        parts = {"hoisted": each.removed, "behind": each.handed_over, "main": each.ran}
        yield f"<tr><td>{name}" + "".join(f"<td class=number>{text(cell)}" for cell in cells)
        yield f'<td class="plot narrow">{bar(parts, each.total(), EXECUTION_HEADINGS[1:])}'
    yield "</table></div>"


def measured(summary: Summary, links: Links) -> Iterator[str]:
    yield f"<h2>What ran</h2><p>{text(summary.measured_headline())}</p>"
    kinds = [(text(kind), each) for kind, each in by_cost(summary.executions_by_kind)]
    yield from shares("kind", kinds, summary)
    sources = [(links.to_file(file), each) for file, each in by_cost(summary.executions_by_file)]
    yield from shares("file", sources, summary)


def costliest(summary: Summary, links: Links) -> Iterator[str]:
    yield "<h2>The costliest checks that stayed on the main thread</h2>"
    lines = summary.costliest(COSTLIEST_SHOWN)
    if not lines:
        yield "<p>There are none.</p>"
        return
    yield f"<p>{text(summary.ranking())}</p>"
    yield '<table id="costliest" class=findings><tr><th>Where<th>Cost<th>Why, and what to change'
    for line in lines:
        yield (
            f"<tr><td class=heat{heat_of(line, summary)}>{links.to_line(line)}"
            f"<td>{text(summary.cost_of(line))}"
            f"<br><span class=quiet>{text(describe_checks(line.groups))}</span><td>"
        )
        if origins := describe_origins(line):
            yield f"<div class=quiet>Costliest: {text(origins)}</div>"
        for reason, advice in explain(line):
            yield f"<div>{text(reason)}</div><div class=advice>{text(advice)}</div>"
    yield "</table>"


def failing_guards(summary: Summary, links: Links) -> Iterator[str]:
    yield "<h2>Guards that mostly fail</h2>"
    yield '<table id="guards" class=findings><tr><th>Where<th>Outcome<th>What it needs'
    for failing in summary.failing_guards[:COSTLIEST_SHOWN]:
        yield (
            f"<tr><td>{links.to_line(failing.line)}<td>{text(failing.outcome())}"
            f"<td><code>{text(failing.guard.condition)}</code>"
            f"<div class=advice>{text(advice_for_guard(failing.guard))}</div>"
        )
    yield "</table>"


def notes(line: Line, summary: Summary) -> Iterator[str]:
    for group in line.groups:
        part = "" if group.ran == group.reached else f"{group.ran:,} of "
        idle = "GCC merges it with an earlier one" if group.verdict.is_merged() else "never reached"
        runs = f"ran {part}{counted(group.reached, 'time')}" if group.reached else idle
        yield (
            f"<div class=note>{badge(group.verdict.placement)} "
            f"{text(describe_checks([group]))} ({text(group.example.kind)}): "
            f"{text(group.verdict.reason)}"
            + (f"<span class=quiet>; {runs}</span>" if summary.project.is_measured else "")
            + "</div>"
        )


def annotated(listing: Listing, anchor: str, is_open: bool, summary: Summary) -> Iterator[str]:
    counts = Counter(dict.fromkeys(PLACEMENTS, 0))
    for line in listing.notes.values():
        for group in line.groups:
            counts[group.verdict.placement] += group.checks
    total = sum(counts.values())
    hottest = max(heat_of(line, summary) for line in listing.notes.values())
    yield (
        f'<details id="{anchor}"{" open" if is_open else ""}><summary class=heat{hottest}>'
        f"<b>{text(short_path(listing.file))}</b> "
        f"<span class=quiet>{counted(total, 'check')}</span>{bar(counts, total)}</summary>"
    )
    if listing.problem:
        yield f"<p class=notice>{text(listing.problem)}</p>"
    yield '<table class="source">'
    previous = 0
    for number in listing.line_numbers():
        if number > previous + 1:
            yield "<tr class=gap><th>⋯<td>"
        previous = number
        row = f"<th>{number}<td><code>{escape(listing.text_of(number))}</code>"
        if number not in listing.notes:
            yield f"<tr>{row}"
            continue
        line = listing.notes[number]
        heat = heat_of(line, summary)
        yield f'<tr id="{anchor}-{number}" class="checked heat{heat}">{row}'
        if heat:
            yield f"<b class=cost>{text(percentage(line.cycles, summary.executions.cycles))}</b>"
        yield from notes(line, summary)
    yield "</table></details>"


def source(summary: Summary, listings: list[Listing], links: Links) -> Iterator[str]:
    yield "<h2>Source</h2>"
    if summary.project.is_measured:
        scale = "".join(f"<span class='swatch heat{n + 1}'></span>" for n in range(HEAT_LEVELS))
        yield (
            f"<p>Cheap {scale} costly. Each shade is {HEAT_STEP} times the last, and the figure on "
            "a line is its share of what all checks cost.</p>"
        )
    shown = sum(group.checks for line in summary.lines for group in line.groups)
    if shown < summary.total:
        yield (
            f"<p class=notice>Only {shown:,} of the {summary.total:,} checks are marked below: "
            "first of all the costliest that stayed.</p>"
        )
    linked = {line.file for line in summary.costliest(COSTLIEST_SHOWN)}
    for listing in listings:
        is_open = listing.file in linked or len(listings) <= MOST_OPEN_LISTINGS
        yield from annotated(listing, links.anchors[listing.file], is_open, summary)


def details(summary: Summary) -> Iterator[str]:
    listings = read_listings(summary.lines)
    links = Links(listings)
    if summary.project.is_measured:
        yield from measured(summary, links)
    yield from costliest(summary, links)
    if summary.failing_guards:
        yield from failing_guards(summary, links)
    yield from chart(summary)
    yield from source(summary, listings, links)


def render_page(summary: Summary) -> str:
    style = files("sidecheck_report").joinpath("page.css").read_text(encoding="utf-8")
    notices = summary.project.errors + summary.project.warnings
    return "\n".join(
        [
            '<!DOCTYPE html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            '<meta http-equiv="Content-Security-Policy" '
            "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
            f"<title>Sidecheck report</title><style>{style}</style>",
            f"<h1>Sidecheck report</h1><p id=headline>{text(summary.headline())}</p>",
            *(f"<p class=notice>{text(notice)}</p>" for notice in notices),
            *(details(summary) if summary.total else []),
            "</html>\n",
        ]
    )
