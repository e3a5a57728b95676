# SPDX-License-Identifier: GPL-3.0-or-later
"""Chooses the source lines that the page shows."""

import os
from collections import defaultdict
from dataclasses import dataclass

from .lines import Line

LONGEST_WHOLE_FILE = 300  # Lines. Longer files are shown in excerpts.
CONTEXT_LINES = 4


@dataclass
class Listing:
    file: str
    notes: dict[int, Line]
    source: list[str]
    problem: str = ""

    def line_numbers(self) -> list[int]:
        if len(self.source) <= LONGEST_WHOLE_FILE:
            return sorted({*self.notes, *range(1, len(self.source) + 1)})
        reach = range(-CONTEXT_LINES, CONTEXT_LINES + 1)
        near = {line + offset for line in self.notes for offset in reach}
        return sorted({*self.notes, *(line for line in near if 0 < line <= len(self.source))})

    def text_of(self, line: int) -> str:
        return self.source[line - 1] if 0 < line <= len(self.source) else ""


def read_listing(file: str, notes: dict[int, Line]) -> Listing:
    # A source that was piped to the compiler has a name such as /dev/stdin.
    if not os.path.isfile(file):
        return Listing(file, notes, [], "The source is missing.")
    try:
        # Lines end where they do for GCC, which `splitlines` would not respect.
        with open(file, encoding="utf-8-sig", errors="replace") as lines:
            return Listing(file, notes, [line.rstrip("\n") for line in lines])
    except OSError as error:
        return Listing(file, notes, [], f"The source cannot be read: {error.strerror}.")


def read_listings(lines: list[Line]) -> list[Listing]:
    """The file that costs most comes first."""
    files: dict[str, dict[int, Line]] = defaultdict(dict)
    for line in lines:
        files[line.file][line.number] = line
    listings = [read_listing(file, notes) for file, notes in sorted(files.items())]
    return sorted(listings, key=lambda each: -sum(line.cycles for line in each.notes.values()))
