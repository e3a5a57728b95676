# SPDX-License-Identifier: GPL-3.0-or-later
"""Ratios of interleaved times, their means, and 95% confidence intervals by the bootstrap."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles

RESAMPLES = 1000

# One program's ratio in each round.
Ratios = Sequence[float]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high


def paired_ratios(times: Sequence[float], baseline: Sequence[float]) -> list[float]:
    """Divides each time by the baseline's in the same round, which cancels the machine's drift."""
    return [time / base for time, base in zip(times, baseline, strict=True)]


def geometric_mean(values: Sequence[float]) -> float:
    """The one in `statistics` is too slow for the bootstrap's inner loop."""
    return math.pow(math.prod(values), 1 / len(values))


def mean_of_families(families: Sequence[Sequence[Ratios]]) -> Estimate:
    """The geometric mean of programs' median ratios, each family having the same weight.

    The interval covers timing noise: rounds are resampled, programs are not.
    """

    def mean(sample: Callable[[Ratios], Ratios]) -> float:
        return geometric_mean(
            [geometric_mean([median(sample(ratios)) for ratios in family]) for family in families]
        )

    generator = random.Random(0)
    means = [mean(lambda all_: generator.choices(all_, k=len(all_))) for _ in range(RESAMPLES)]
    low, *_, high = quantiles(means, n=40, method="inclusive")
    return Estimate(mean(lambda all_: all_), low, high)


def median_ratio(ratios: Ratios) -> Estimate:
    return mean_of_families([[ratios]])


def share_hidden(plain: float, ours: float) -> float | None:
    """(plain - ours) / (plain - off) for ratios to checks off; None if checks cost nothing."""
    return (plain - ours) / (plain - 1) if plain > 1 else None
