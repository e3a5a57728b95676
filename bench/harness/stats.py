# SPDX-License-Identifier: GPL-3.0-or-later
"""Ratios of interleaved times, their means, and 95% confidence intervals by the bootstrap."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles

RESAMPLES = 1000
# An overhead that might be smaller than this is too small to divide by.
NOISE_FLOOR = 1.03

# One program's ratio in each round.
Ratios = Sequence[float]
# For each family, those of each of its programs.
Families = Sequence[Sequence[Ratios]]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high


@dataclass(frozen=True)
class Claim:
    """That a figure is at most, or at least, its target."""

    estimate: Estimate
    target: float
    at_least: bool = False

    @property
    def met(self) -> bool:
        """Only if the whole interval is on the target's good side."""
        if self.at_least:
            return self.estimate.low >= self.target
        return self.estimate.high <= self.target

    @property
    def undecided(self) -> bool:
        """Whether more rounds could show that it is met."""
        return not self.met and self.estimate.covers(self.target)


def paired_ratios(times: Sequence[float], baseline: Sequence[float]) -> list[float]:
    """Divides each time by the baseline's in the same round, which cancels the machine's drift.

    Some columns run only in the first rounds, so the shorter series sets the length.
    """
    return [time / base for time, base in zip(times, baseline, strict=False)]


def geometric_mean(values: Sequence[float]) -> float:
    """The one in `statistics` is too slow for the bootstrap's inner loop."""
    return math.pow(math.prod(values), 1 / len(values))


def resampled_means(families: Families) -> list[float]:
    """The geometric mean of programs' median ratios, then the same over resampled rounds.

    Each family has the same weight. Programs are not resampled, so the spread is timing noise. The
    seed is fixed, which makes two columns with the same rounds draw them in step.
    """

    def mean(sample: Callable[[Ratios], Ratios]) -> float:
        return geometric_mean(
            [geometric_mean([median(sample(ratios)) for ratios in family]) for family in families]
        )

    generator = random.Random(0)
    draws = [mean(lambda all_: generator.choices(all_, k=len(all_))) for _ in range(RESAMPLES)]
    return [mean(lambda all_: all_), *draws]


def estimate_from(figures: Sequence[float]) -> Estimate:
    """Takes the measured figure, then its resamples."""
    low, *_, high = quantiles(figures[1:], n=40, method="inclusive")
    return Estimate(figures[0], low, high)


def mean_of_families(families: Families) -> Estimate:
    return estimate_from(resampled_means(families))


def median_ratio(ratios: Ratios) -> Estimate:
    return mean_of_families([[ratios]])


def share_hidden(plain: float, ours: float) -> float | None:
    """(plain - ours) / (plain - off) for ratios to checks off; None if checks cost nothing."""
    return (plain - ours) / (plain - 1) if plain > 1 else None


def mean_share_hidden(plain: Families, ours: Families) -> Estimate | None:
    """The share hidden, taken on the geometric means; None if checks may cost nothing."""
    shares = list(map(share_hidden, resampled_means(plain), resampled_means(ours)))
    known = [share for share in shares if share is not None]
    return estimate_from(known) if len(known) == len(shares) else None
