# SPDX-License-Identifier: GPL-3.0-or-later
"""Merges the rows of one source into its lines, so that each check counts once."""

import heapq
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from .compilation import PackedRows, unpack
from .counts import Count, Guard
from .rows import Identity, Verdict
from .wording import counted, percentage, short_path

# Several checks may share an identity: the two halves of `assert(a && b)`, for one.
Checks = dict[Identity, list[Verdict]]
Measurement = tuple[Identity, Verdict, Count]
Origin = tuple[str, int]  # Where a check is written. No file stands for the line that lists it.

MOST_ORIGINS = 3


@dataclass(slots=True)
class Group:
    """The checks of one line that share a kind, a placement and a reason."""

    example: Identity
    verdict: Verdict  # The example's.
    has_other_origins: bool = False
    checks: int = 0
    reached: int = 0
    ran: int = 0
    cycles: float = 0  # Those that the program is left with, measured or estimated.
    costly_message: Verdict | None = None  # That of a check whose message costs more than it.


@dataclass(slots=True)
class Line:
    file: str
    number: int
    groups: list[Group]  # The costliest first.
    guards: list[Guard]
    cycles: float
    cycles_by_origin: dict[Origin, float]  # Only what was measured.

    def position(self) -> str:
        return f"{short_path(self.file)}:{self.number}"

    def function(self) -> str:
        return self.groups[0].example.function

    def ran(self) -> int:
        return sum(group.ran for group in self.groups)


def describe_origins(line: Line) -> str:
    """Where the time goes within a library that was inlined at LINE. Empty if that is one place."""
    if len(line.cycles_by_origin) < 2:
        return ""
    costliest = heapq.nlargest(MOST_ORIGINS, line.cycles_by_origin.items(), key=itemgetter(1))
    return ", ".join(
        (f"{os.path.basename(file)}:{number}" if file else "this line")
        + f" ({percentage(cycles, line.cycles)})"
        for (file, number), cycles in costliest
    )


def describe_checks(groups: list[Group]) -> str:
    """Such as "2 checks from stl_vector.h:1123"."""
    example = groups[0].example
    origin = os.path.basename(example.origin_file)
    source = f" from {origin}:{example.origin_line}" if origin else ""
    differ = any(g.has_other_origins or g.example.origin() != example.origin() for g in groups)
    others = " and elsewhere" if source and differ else ""
    return counted(sum(group.checks for group in groups), "check") + source + others


def weight(verdicts: list[Verdict]) -> tuple[int, int, list[Verdict]]:
    """Of two compilations of one function, the fuller counts, then the less fortunate."""
    return len(verdicts), sum(verdict.placement == "main" for verdict in verdicts), verdicts


def merge(compilations: list[PackedRows]) -> tuple[Checks, dict[int, list[Measurement]]]:
    """Whichever copy of a function ran, its counts are kept. Empties COMPILATIONS as it goes."""
    checks: Checks = {}
    measurements = defaultdict(list)
    while compilations:
        added: Checks = {}
        for identity, verdict, count in unpack(compilations.pop()):
            added.setdefault(identity, []).append(verdict)
            if count:
                measurements[identity.line].append((identity, verdict, count))
        if len(added) > len(checks):
            checks, added = added, checks
        for identity, verdicts in added.items():
            known = checks.setdefault(identity, verdicts)
            if known is not verdicts and known != verdicts:
                checks[identity] = max(known, verdicts, key=weight)
    return checks, measurements


def group_for(groups: dict[object, Group], identity: Identity, verdict: Verdict) -> Group:
    key = identity.kind, verdict.placement, verdict.reason
    group = groups.get(key)
    if group is None:
        group = groups[key] = Group(identity, verdict)
    elif identity.origin() != group.example.origin():
        group.has_other_origins = True
    if verdict.message_cycles > verdict.cycles:
        group.costly_message = verdict
    return group


def lines_of(file: str, compilations: list[PackedRows], is_measured: bool) -> Iterator[Line]:
    """A message is built wherever its check is reached, even if the check has moved."""
    checks, measurements = merge(compilations)
    for number, identities in groupby(sorted(checks, key=itemgetter(0)), itemgetter(0)):
        groups: dict[object, Group] = {}
        guards = []
        by_origin: dict[Origin, float] = defaultdict(float)
        for identity in identities:
            for verdict in checks[identity]:
                group = group_for(groups, identity, verdict)
                group.checks += 1
                if not is_measured:
                    own = verdict.cycles if verdict.placement == "main" else 0
                    group.cycles += verdict.frequency * (own + verdict.message_cycles)
        for identity, verdict, count in measurements.get(number, ()):
            group = group_for(groups, identity, verdict)
            if not verdict.is_merged():
                group.reached += count.reached
                group.ran += count.ran
            if cycles := count.ran * verdict.cycles + count.reached * verdict.message_cycles:
                group.cycles += cycles
                by_origin[identity.origin()] += cycles
            if count.guard:
                guards.append(count.guard)
        ranked = sorted(groups.values(), key=lambda group: -group.cycles)
        yield Line(file, number, ranked, guards, sum(group.cycles for group in ranked), by_origin)
