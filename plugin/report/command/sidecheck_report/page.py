# SPDX-License-Identifier: GPL-3.0-or-later
"""The summary as one page, with no script and nothing to fetch."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from importlib.resources import files

from .listing import Listing, choose_groups, read_listings
from .rows import PLACEMENTS
from .summary import Group, Summary
from .wording import MEANING, counted, printable, short_path

COSTLIEST_SHOWN = 25
MOST_OPEN_LISTINGS = 5


def text(words: str) -> str:
    """Every string from a report file passes through here."""
    return escape(printable(words))


def colour(placement: str) -> str:
    return placement if placement in PLACEMENTS else "main"


def badge(placement: str) -> str:
    return f'<span class="badge {colour(placement)}">{text(placement)}</span>'


def bar(counts: dict[str, int], longest: int) -> str:
    parts = "".join(
        f'<span class="{colour(placement)}" style="width:{count / longest:.3%}" '
        f'title="{count:,} {text(placement)}"></span>'
        for placement, count in counts.items()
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


def costliest(groups: list[Group], anchors: dict[str, str]) -> Iterator[str]:
    yield "<h2>The costliest checks that stayed on the main thread</h2>"
    if not groups:
        yield "<p>None stayed.</p>"
        return
    yield '<table id="costliest"><tr><th>Where<th>Cost<th>Reason<th>What you can change'
    for group in groups:
        yield (
            f'<tr><td><a href="#{anchors[group.example.file]}-{group.example.line}">'
            f"{text(group.position())}</a><br><span class=quiet>{text(group.example.function)}"
            f"</span><td>{group.cost()}<br><span class=quiet>{text(group.checks())}</span>"
            f"<td>{text(group.verdict.reason)}<td>{text(group.advice())}"
        )
    yield "</table>"


def annotated(listing: Listing, anchor: str, is_open: bool) -> Iterator[str]:
    counts = Counter(dict.fromkeys(PLACEMENTS, 0))
    for groups in listing.notes.values():
        for group in groups:
            counts[group.verdict.placement] += group.count
    total = sum(counts.values())
    yield (
        f"<details{' open' if is_open else ''}><summary><b>{text(short_path(listing.file))}</b> "
        f"<span class=quiet>{counted(total, 'check')}</span>{bar(counts, total)}</summary>"
    )
    if listing.problem:
        yield f"<p class=notice>{text(listing.problem)}</p>"
    yield '<table class="source">'
    previous = 0
    for line in listing.line_numbers():
        if line > previous + 1:
            yield "<tr class=gap><th>⋯<td>"
        previous = line
        groups = listing.notes.get(line, [])
        marks = f' id="{anchor}-{line}" class=checked' if groups else ""
        yield f"<tr{marks}><th>{line}<td><code>{escape(listing.text_of(line))}</code>"
        for group in groups:
            yield (
                f"<div class=note>{badge(group.verdict.placement)} "
                f"{text(group.checks())}: {text(group.verdict.reason)}</div>"
            )
    yield "</table></details>"


def details(summary: Summary) -> Iterator[str]:
    groups = choose_groups(summary)
    listings = read_listings(groups)
    anchors = {listing.file: f"f{number}" for number, listing in enumerate(listings)}
    ranked = summary.costliest(COSTLIEST_SHOWN)
    yield from chart(summary)
    yield from costliest(ranked, anchors)
    yield "<h2>Source</h2>"
    shown = sum(group.count for group in groups)
    if shown < summary.total:
        yield (
            f"<p class=notice>Only {shown:,} of the {summary.total:,} checks are marked below: "
            "first of all the costliest that stayed.</p>"
        )
    linked = {group.example.file for group in ranked}
    for listing in listings:
        is_open = listing.file in linked or len(listings) <= MOST_OPEN_LISTINGS
        yield from annotated(listing, anchors[listing.file], is_open)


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
