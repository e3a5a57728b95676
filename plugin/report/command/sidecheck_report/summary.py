# SPDX-License-Identifier: GPL-3.0-or-later
"""Counts and ranks a project's checks, a source at a time, and keeps only the costliest lines."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .compilation import shards_of
from .counts import Guard
from .lines import Group, Line, lines_of
from .project import Project
from .rows import PLACEMENTS
from .wording import amount, counted, percentage

MOST_LINES = 5000  # Keeps the page quick to open.
HELPER_PLACEMENTS = ("ahead", "behind")

RANKINGS = {
    "measured": "by measured cost: how often each check ran, times an estimate of its cycles",
    "profiled": "by estimated cost, from the counts of -fprofile-use",
    "estimated": "by estimated cost for one call of the function",
}


@dataclass(slots=True)
class Executions:
    """What became of the checks that the plain build would have run."""

    removed: int = 0
    handed_over: int = 0
    ran: int = 0
    cycles: float = 0

    def add(self, group: Group) -> None:
        if group.verdict.placement in HELPER_PLACEMENTS:
            self.handed_over += group.reached - group.ran
        else:
            self.removed += group.reached - group.ran
        self.ran += group.ran
        self.cycles += group.cycles

    def total(self) -> int:
        return self.removed + self.handed_over + self.ran

    def shares(self) -> list[str]:
        return [percentage(n, self.total()) for n in (self.removed, self.handed_over, self.ran)]


class FailingGuard(NamedTuple):
    line: Line
    guard: Guard

    def outcome(self) -> str:
        loop, passed, failed, _, reached, ran = self.guard
        return (
            f"the guard of {loop} failed {failed:,} of {counted(passed + failed, 'time')}, "
            f"so {percentage(ran, reached)} of its checks still ran"
        )


def guards_of(line: Line) -> Iterator[Guard]:
    """A loop that was inlined in several places has a guard in each."""
    copies = defaultdict(list)
    for guard in line.guards:
        copies[guard.loop].append(guard)
    for loop, guards in copies.items():
        worst = max(guards, key=lambda guard: guard.failed)
        passed, failed = sum(g.passed for g in guards), sum(g.failed for g in guards)
        reached, ran = sum(g.reached for g in guards), sum(g.ran for g in guards)
        yield Guard(loop, passed, failed, worst.condition, reached, ran)


class Summary:
    def __init__(self, project: Project) -> None:
        """Takes the project's rows away, so that their memory is free again."""
        self.project = project
        self.cells: Counter[tuple[str, str]] = Counter()  # By placement and kind.
        self.executions = Executions()
        self.executions_by_kind: dict[str, Executions] = defaultdict(Executions)
        self.executions_by_file: dict[str, Executions] = defaultdict(Executions)
        self.guards_passed = self.guards_failed = 0
        self.failing_guards: list[FailingGuard] = []
        self.is_profiled = False
        # The costliest first, and equal ones in the order in which they were read.
        self.lines = heapq.nlargest(MOST_LINES, self.tallied(), key=lambda line: line.cycles)
        self.failing_guards.sort(key=lambda failing: -failing.guard.ran)

        self.by_placement = Counter(dict.fromkeys(PLACEMENTS, 0))
        self.by_kind: Counter[str] = Counter()
        for (placement, kind), count in sorted(self.cells.items()):
            self.by_placement[placement] += count
            self.by_kind[kind] += count
        self.kinds = [kind for kind, _ in self.by_kind.most_common()]
        self.total = sum(self.by_kind.values())

    def tallied(self) -> Iterator[Line]:
        for file in sorted(self.project.sources):
            shards = shards_of(self.project.sources.pop(file))
            is_measured = self.project.is_measured
            for line in (line for shard in shards for line in lines_of(file, shard, is_measured)):
                for group in line.groups:
                    self.cells[group.verdict.placement, group.example.kind] += group.checks
                    self.is_profiled |= group.verdict.is_profiled
                    if group.reached:
                        self.executions.add(group)
                        self.executions_by_kind[group.example.kind].add(group)
                        self.executions_by_file[file].add(group)
                for guard in guards_of(line) if line.guards else ():
                    self.guards_passed += guard.passed
                    self.guards_failed += guard.failed
                    if guard.mostly_fails():
                        self.failing_guards.append(FailingGuard(line, guard))
                yield line

    def headline(self) -> str:
        scope = counted(self.project.compilations, "compilation")
        if not self.total:
            return (
                f"No checks in {scope}. Sidecheck needs -O1 or higher, and checks that are "
                "turned on (no -DNDEBUG); under -flto it is the link that reports them."
            )
        moved = self.total - self.by_placement["main"]
        return f"{counted(self.total, 'check')} in {scope}: {moved:,} moved ({self.share(moved)})"

    def measured_headline(self) -> str:
        removed, handed_over, ran = self.executions.shares()
        return (
            f"Of {counted(self.executions.total(), 'executed check')}, {removed} were removed, "
            f"{handed_over} handed to the helper, and {ran} ran in place. Guards passed "
            f"{counted(self.guards_passed, 'time')} and failed {self.guards_failed:,}."
        )

    def share(self, count: int) -> str:
        return f"{count / self.total:.0%}"

    def ranking(self) -> str:
        """Says how the lines are ranked, and how to do better than an estimate."""
        if self.project.is_measured:
            return f"Ranked {RANKINGS['measured']}."
        remedy = "run the program" if self.project.is_counted else "build with --count and run it"
        basis = RANKINGS["profiled" if self.is_profiled else "estimated"]
        return f"Ranked {basis}. To measure, {remedy}."

    def costliest(self, most: int) -> list[Line]:
        """Without counts, a check that stayed is worth listing even at no estimated cost."""

        def is_listed(line: Line) -> bool:
            stays = any(group.verdict.placement == "main" for group in line.groups)
            return line.cycles > 0 or (stays and not self.project.is_measured)

        return list(filter(is_listed, self.lines))[:most]

    def cost_of(self, line: Line) -> str:
        unit = "cycle" if amount(line.cycles) == "1" else "cycles"
        cycles = f"about {amount(line.cycles)} {unit}"
        if self.project.is_measured:
            share = percentage(line.cycles, self.executions.cycles)
            return f"ran {counted(line.ran(), 'time')}, {cycles} ({share} of all)"
        return cycles + (" in the profile" if line.groups[0].verdict.is_profiled else " a call")


def by_cost(executions: dict[str, Executions]) -> list[tuple[str, Executions]]:
    return sorted(executions.items(), key=lambda item: (-item[1].cycles, -item[1].total(), item[0]))
