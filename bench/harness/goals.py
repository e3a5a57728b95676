# SPDX-License-Identifier: GPL-3.0-or-later
"""The targets for a whole group of programs. A program's own target is in its header."""

from dataclasses import dataclass

# The most that any program should take, relative to its plain build.
SLOWDOWN = 1.03


@dataclass(frozen=True)
class Goals:
    # The most that the geometric mean may be, relative to checks off.
    mean: float | None = None
    # The least share of the checks' delay that is hidden, over all and over the loop programs.
    hidden: float | None = None
    hidden_in_loops: float | None = None
    # The most that these may be, relative to the plain build.
    slowdown: float | None = None
    compile_time: float | None = None
    text_size: float | None = None

    def for_some_programs(self) -> "Goals":
        """A mean or a sum over part of a group has no target."""
        return Goals(slowdown=self.slowdown)


SUITE_GOALS = Goals(mean=1.12, compile_time=1.10, text_size=1.25)
GOALS = {
    ("suite", "own"): SUITE_GOALS,
    ("suite", "undefined"): Goals(hidden_in_loops=0.70, slowdown=SLOWDOWN, compile_time=1.15),
    ("suite", "address"): Goals(
        hidden=0.45, hidden_in_loops=0.70, slowdown=SLOWDOWN, compile_time=1.15
    ),
    ("corpus", "own"): Goals(hidden=0.60, slowdown=SLOWDOWN, compile_time=1.10, text_size=1.25),
}


def goals_of(group: str, checks: str) -> Goals:
    return GOALS.get((group, checks), Goals())
