# SPDX-License-Identifier: GPL-3.0-or-later
"""Counts and ranks a project's checks."""

import heapq
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from .advice import advice_for
from .project import Project
from .rows import PLACEMENTS, Identity, Row, Verdict
from .wording import counted, short_path


@dataclass(slots=True)
class Group:
    """The checks of one line that share a placement and a reason."""

    example: Identity
    verdict: Verdict  # The example's.
    has_other_origins: bool = False
    count: int = 0
    cycles: float = 0

    def position(self) -> str:
        return f"{short_path(self.example.file)}:{self.example.line}"

    def advice(self) -> str:
        return advice_for(self.example.kind, self.verdict)

    def cost(self) -> str:
        cycles = f"{self.cycles:,.0f}" if self.cycles >= 10 else f"{self.cycles:.2g}"
        unit = "cycle" if cycles == "1" else "cycles"
        scope = "in the profile" if self.verdict.is_profiled else "a call"
        return f"about {cycles} {unit} {scope}"

    def checks(self) -> str:
        """Such as "2 checks from stl_vector.h:1123"."""
        origin = os.path.basename(self.example.origin_file)
        source = f" from {origin}:{self.example.origin_line}" if origin else ""
        others = " and elsewhere" if source and self.has_other_origins else ""
        return counted(self.count, "check") + source + others


def group_by_line(rows: Iterable[Row], most: int | None = None) -> list[Group]:
    """The first MOST groups."""
    groups: dict[tuple[str, int, str, str], Group] = {}
    for identity, verdict in rows:
        place = (identity.file, identity.line, verdict.placement, verdict.reason)
        group = groups.get(place)
        if group is None:
            if len(groups) == most:
                continue
            group = groups[place] = Group(identity, verdict)
        elif identity.origin() != group.example.origin():
            group.has_other_origins = True
        group.count += 1
        group.cycles += verdict.cycles
    return list(groups.values())


class Summary:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.cells = Counter(
            (verdict.placement, identity.kind)
            for identity, verdicts in project.checks.items()
            for verdict in verdicts
        )
        self.stayed = group_by_line(
            (identity, verdict)
            for identity, verdicts in project.checks.items()
            for verdict in verdicts
            if verdict.placement == "main"
        )
        self.by_placement = Counter(dict.fromkeys(PLACEMENTS, 0))
        self.by_kind: Counter[str] = Counter()
        for (placement, kind), count in sorted(self.cells.items()):
            self.by_placement[placement] += count
            self.by_kind[kind] += count
        self.kinds = [kind for kind, _ in self.by_kind.most_common()]
        self.total = sum(self.by_kind.values())

    def headline(self) -> str:
        scope = counted(self.project.compilations, "compilation")
        if not self.total:
            return (
                f"No checks in {scope}. Sidecheck needs -O1 or higher, and checks that are "
                "turned on (no -DNDEBUG); under -flto it is the link that reports them."
            )
        moved = self.total - self.by_placement["main"]
        return f"{counted(self.total, 'check')} in {scope}: {moved:,} moved ({self.share(moved)})"

    def share(self, count: int) -> str:
        return f"{count / self.total:.0%}"

    def costliest(self, most: int) -> list[Group]:
        """Of those that stayed on the main thread."""
        least = min(heapq.nlargest(most, (group.cycles for group in self.stayed)), default=0)
        candidates = (group for group in self.stayed if group.cycles >= least)
        return sorted(candidates, key=lambda group: (-group.cycles, group.example))[:most]

    def moved(self, most: int) -> list[Group]:
        rows = (
            (identity, verdict)
            for identity, verdicts in self.project.checks.items()
            for verdict in verdicts
            if verdict.placement != "main"
        )
        return group_by_line(rows, most) if most else []
