# SPDX-License-Identifier: GPL-3.0-or-later
"""What a group's timings and builds come to, and which targets they meet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from .builder import Builds
from .columns import CLANG, LIBASAN, OFF, PLAIN, SIDECHECK, Column
from .goals import Goals
from .programs import Program
from .results import verdict
from .stats import Claim, Estimate, mean_share_hidden
from .timing import Clock, Timings


@dataclass(frozen=True)
class Row:
    """A program, or a mean of several: its ratios by column."""

    title: str
    programs: list[str]
    wall: dict[str, Estimate]
    cpu: dict[str, Estimate]
    # About Sidecheck's wall time, relative to checks off unless to the plain build.
    claim: Claim | None
    claim_is_of_plain: bool = False
    off_seconds: float | None = None

    @property
    def verdict(self) -> str:
        if self.claim is None:
            return ""
        of_plain = " of plain" * self.claim_is_of_plain
        return f"{self.claim.target:.2f}{of_plain} {verdict(self.claim.met)}"


@dataclass(frozen=True)
class Figure:
    """A measure of several programs, for each of Sidecheck's columns."""

    title: str
    programs: list[str]
    values: dict[str, Estimate]
    target: float | None
    is_share: bool = False

    @property
    def claim(self) -> Claim | None:
        if self.target is None or SIDECHECK.name not in self.values:
            return None
        return Claim(self.values[SIDECHECK.name], self.target, at_least=self.is_share)


def names_of(programs: Sequence[Program]) -> list[str]:
    return [program.name for program in programs]


@dataclass(frozen=True)
class Figures:
    timings: Timings
    builds: Builds
    selected: Sequence[Program]
    # All but checks off.
    columns: Sequence[Column]
    intended_goals: Goals

    @property
    def programs(self) -> list[Program]:
        """Those that have not failed."""
        return [program for program in self.selected if program.name in self.timings.samples]

    @property
    def goals(self) -> Goals:
        goals = self.intended_goals
        return goals.for_some_programs() if self.timings.failures else goals

    @property
    def rivals(self) -> list[Column]:
        """The columns that are compared with the plain build."""
        return [c for c in self.columns if c.sidecheck is not None and PLAIN in self.columns]

    def _ratios(self, programs: Sequence[Program], clock: Clock) -> dict[str, Estimate]:
        return {
            column.name: self.timings.mean(programs, column.name, column.baseline, clock)
            for column in self.columns
            if all(self.timings.has(program, column.name) for program in programs)
        }

    def _row(self, title: str, programs: Sequence[Program], target: float | None) -> Row:
        wall = self._ratios(programs, "wall")
        claim = Claim(wall[SIDECHECK.name], target) if target and SIDECHECK.name in wall else None
        return Row(title, names_of(programs), wall, self._ratios(programs, "cpu"), claim)

    def slowdown(self, program: Program, column: Column) -> Estimate:
        return self.timings.mean([program], column.name, PLAIN.name)

    def program_row(self, program: Program) -> Row:
        wall = self._ratios([program], "wall")
        plain = wall[PLAIN.name].value if PLAIN.name in wall else None
        target = program.target.bound(plain) if program.target else None
        claim = Claim(wall[SIDECHECK.name], target) if target and SIDECHECK.name in wall else None
        slowdown = self.goals.slowdown if SIDECHECK in self.rivals and not claim else None
        return Row(
            program.name,
            [program.name],
            wall,
            self._ratios([program], "cpu"),
            Claim(self.slowdown(program, SIDECHECK), slowdown) if slowdown else claim,
            claim_is_of_plain=bool(slowdown),
            off_seconds=median(self.timings.seconds(program, OFF.name)),
        )

    def mean_rows(self) -> Iterator[Row]:
        """The mean of all, of the loop programs, and of Clang's, where Clang is the target."""
        if self.programs:
            yield self._row("Geometric mean", self.programs, self.goals.mean)
        if loops := [program for program in self.programs if program.is_loop_program]:
            yield self._row("Geometric mean, loop programs", loops, None)
        if shared := [p for p in self.programs if self.timings.has(p, CLANG.name)]:
            clang = self.timings.mean(shared, CLANG.name, CLANG.baseline)
            yield self._row("Geometric mean, C and C++", shared, clang.value)

    def hidden(self, programs: Sequence[Program], column: Column) -> Estimate | None:
        plain, ours = (self.timings.families(programs, c.name, OFF.name) for c in (PLAIN, column))
        return mean_share_hidden(plain, ours)

    def libasan_share(self, programs: Sequence[Program]) -> float | None:
        """The share of ASan's delay that stays when no access is instrumented."""
        programs = [program for program in programs if self.timings.has(program, LIBASAN.name)]
        removed = self.hidden(programs, LIBASAN) if programs and PLAIN in self.columns else None
        return 1 - removed.value if removed else None

    def against_plain(self) -> Iterator[Figure]:
        if not (self.programs and self.rivals):
            return
        loops = [program for program in self.programs if program.is_loop_program]
        for title, programs, target in (
            ("Delay hidden", self.programs, self.goals.hidden),
            ("Delay hidden, loop programs", loops, self.goals.hidden_in_loops),
        ):
            if programs:
                shares = {c.name: s for c in self.rivals if (s := self.hidden(programs, c))}
                yield Figure(title, names_of(programs), shares, target, is_share=True)
        # Each program's own row asks for more rounds, so this one names none.
        worst = {column.name: self._worst_slowdown(column) for column in self.rivals}
        yield Figure("Slowest program", [], worst, self.goals.slowdown)
        for title, ratio_of, target in (
            ("Compile time", self.builds.compile_time, self.goals.compile_time),
            ("Text size", self.builds.text_size, self.goals.text_size),
        ):
            ratios = {c.name: ratio_of(names_of(self.programs), c) for c in self.rivals}
            yield Figure(title, [], {name: Estimate(r, r, r) for name, r in ratios.items()}, target)

    def _worst_slowdown(self, column: Column) -> Estimate:
        every = [self.slowdown(program, column) for program in self.programs]
        return Estimate(
            max(e.value for e in every), max(e.low for e in every), max(e.high for e in every)
        )

    def undecided(self) -> set[str]:
        """The programs on which a verdict rests that more rounds could change."""
        lines: list[Row | Figure] = [*map(self.program_row, self.programs), *self.mean_rows()]
        lines += self.against_plain()
        open_lines = [line for line in lines if line.claim and line.claim.undecided]
        return {name for line in open_lines for name in line.programs}

    def deciding_columns(self, program: Program) -> set[str]:
        """The columns that verdicts rest on. A plain build is slow, so it runs only if needed."""
        goals = self.intended_goals
        needs_plain = program.target is not None and program.target.bound(plain=None) is None
        if needs_plain or goals.hidden or goals.hidden_in_loops or goals.slowdown:
            return {OFF.name, PLAIN.name, SIDECHECK.name}
        return {OFF.name, SIDECHECK.name}
