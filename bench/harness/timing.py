# SPDX-License-Identifier: GPL-3.0-or-later
"""Times executables one at a time, in interleaved rounds, and validates every run's output."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Literal, TypedDict

from .errors import BenchError
from .process import run_successfully
from .programs import Program
from .progress import with_progress
from .stats import Estimate, Families, Ratios, mean_of_families, paired_ratios

TIME_LIMIT = 60
REAL = re.compile(r"-?\d\.(?P<fraction>\d+)[eE](?P<exponent>[-+]\d+)")

Clock = Literal["wall", "cpu"]
# By program and column.
Executables = Mapping[str, Mapping[str, Path]]


@dataclass(frozen=True)
class Rounds:
    size: str
    # How many every program gets, and how many more at a time while a verdict is open.
    first: int
    most: int

    def __str__(self) -> str:
        more = f", or up to {self.most} to decide a target" if self.most > self.first else ""
        return f"{self.size} size, medians of {self.first} interleaved runs{more}"


class Sample(TypedDict):
    """Seconds."""

    wall: float
    cpu: float


def same_output(expected: str, actual: str) -> bool:
    """Equal, but for one in a real number's last digit: compilers may contract differently."""

    def same_word(left: str, right: str) -> bool:
        real = REAL.fullmatch(left)
        if not (real and REAL.fullmatch(right)):
            return left == right
        last_digit = Decimal(10) ** (int(real["exponent"]) - len(real["fraction"]))
        return abs(Decimal(left) - Decimal(right)) <= last_digit

    left, right = expected.split(), actual.split()
    return len(left) == len(right) and all(map(same_word, left, right))


@dataclass
class Timings:
    # By program and column, a sample for each round.
    samples: dict[str, dict[str, list[Sample]]] = field(default_factory=dict)
    # Why a program has no samples.
    failures: dict[str, str] = field(default_factory=dict)

    def measure(self, title: str, executables: Executables, size: str, rounds: int) -> None:
        """Adds rounds. A program that fails once is dropped, and the others go on."""
        outputs: dict[str, tuple[str, str]] = {}
        steps = [(round_, name) for round_ in range(rounds) for name in executables]
        for round_, name in with_progress(title, steps, len(steps)):
            if name in self.failures:
                continue
            samples = self.samples.setdefault(name, {column: [] for column in executables[name]})
            # No column always runs first, or always right after another program.
            order = list(executables[name].items())
            first = round_ % len(order)
            try:
                for column, executable in order[first:] + order[:first]:
                    outcome = run_successfully([executable, size], time_limit=TIME_LIMIT)
                    witness, expected = outputs.setdefault(name, (column, outcome.stdout))
                    if not same_output(expected, outcome.stdout):
                        raise BenchError(
                            f"{column} printed {outcome.stdout!r}, but {witness} {expected!r}"
                        )
                    samples[column].append(
                        Sample(wall=outcome.wall_seconds, cpu=outcome.cpu_seconds)
                    )
            except BenchError as error:
                self.failures[name] = str(error)
                del self.samples[name]

    def repeat_until_decided(
        self, executables: Executables, rounds: Rounds, undecided: Callable[[], Collection[str]]
    ) -> None:
        """Adds rounds to the first ones, for the programs that undecided() names.

        Only the given columns run again. They are the same each time, so that they stay paired.
        """
        for done in range(rounds.first, rounds.most, rounds.first):
            names = undecided()
            again = {name: columns for name, columns in executables.items() if name in names}
            if not again:
                return
            self.measure("Deciding", again, rounds.size, min(rounds.first, rounds.most - done))

    def has(self, program: Program, column: str) -> bool:
        return column in self.samples.get(program.name, {})

    def seconds(self, program: Program, column: str, clock: Clock = "wall") -> list[float]:
        return [sample[clock] for sample in self.samples[program.name][column]]

    def ratios(self, program: Program, column: str, baseline: str, clock: Clock = "wall") -> Ratios:
        return paired_ratios(
            self.seconds(program, column, clock), self.seconds(program, baseline, clock)
        )

    def families(
        self, programs: Iterable[Program], column: str, baseline: str, clock: Clock = "wall"
    ) -> Families:
        families: dict[str, list[Ratios]] = {}
        for program in programs:
            ratios = self.ratios(program, column, baseline, clock)
            families.setdefault(program.family, []).append(ratios)
        return list(families.values())

    def mean(
        self, programs: Iterable[Program], column: str, baseline: str, clock: Clock = "wall"
    ) -> Estimate:
        return mean_of_families(self.families(programs, column, baseline, clock))
