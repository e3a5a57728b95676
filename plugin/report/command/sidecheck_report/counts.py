# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads what programs built with --count have added to a report directory."""

import os
import struct
from pathlib import Path
from typing import NamedTuple

from .rows import Fields, ReportError

COUNTS_DIRECTORY = "counts"


class Guard(NamedTuple):
    """The test that picks a loop's check-free copy."""

    loop: str
    passed: int
    failed: int
    condition: str  # The one that failed most often.
    reached: int  # These two are totals over the checks that the guard stands for.
    ran: int

    def mostly_fails(self) -> bool:
        """A guard within a loop fails only once, and the rest of the loop then runs checked."""
        is_mostly = self.failed > self.passed or 2 * self.ran > self.reached
        return is_mostly and self.failed > 0 and self.ran > 0


class Count(NamedTuple):
    reached: int  # How often the plain build would have run the check.
    ran: int  # How often it ran in its place all the same.
    guard: Guard | None


def list_counts(directory: Path) -> set[str]:
    """The names of the counts files: one for each function of each build that has run."""
    try:
        return {name for name in os.listdir(directory / COUNTS_DIRECTORY) if name[0] != "."}
    except FileNotFoundError:
        return set()
    except OSError as error:
        raise ReportError(f"cannot read '{error.filename}': {error.strerror}") from error


def compilation_of(counts_file: str) -> str:
    """The source or the program that a counts file is named after."""
    return counts_file.rpartition("-")[0] or counts_file


class CountReader:
    """Looks up the counters that the rows of one compilation name."""

    def __init__(self, directory: Path, present: set[str]) -> None:
        self.directory = directory / COUNTS_DIRECTORY
        self.present = present
        self.files: dict[str, tuple[int, ...]] = {}
        self.errors: list[str] = []

    def values_in(self, name: str, size: int) -> tuple[int, ...]:
        if name not in self.files:
            path = self.directory / name
            self.files[name] = ()
            try:
                self.files[name] = struct.unpack(f"<{size:d}Q", path.read_bytes())
            except OSError as error:
                self.errors.append(f"{path}: {error.strerror}; its counts are left out")
            except struct.error:
                self.errors.append(f"{path}: truncated or damaged; its counts are left out")
        return self.files[name]

    def count_for(self, counters: Fields) -> Count | None:
        """Nothing, if the check's function has not run."""
        if counters["file"] not in self.present:
            return None
        values = self.values_in(counters["file"], counters["size"])
        if not values:
            return None

        def total(numbers: list[int]) -> int:
            return sum(values[number] for number in numbers)

        guard = None
        if fields := counters.get("guard"):
            failures = [(total(test["failed"]), str(test["condition"])) for test in fields["tests"]]
            failed = sum(times for times, _ in failures)
            passed = max(total(fields["entered"]) - failed, 0)
            reached, ran = total(fields["reached"]), total(fields["ran"])
            guard = Guard(str(fields["loop"]), passed, failed, max(failures)[1], reached, ran)
        ran = total(counters["ran"])
        return Count(max(total(counters["reached"]), ran), ran, guard)
