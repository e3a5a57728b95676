# SPDX-License-Identifier: GPL-3.0-or-later
"""Chooses the source lines that the page shows."""

import os
from collections import defaultdict
from dataclasses import dataclass

from .summary import Group, Summary

LONGEST_WHOLE_FILE = 300  # Lines. Longer files are shown in excerpts.
CONTEXT_LINES = 4
MOST_GROUPS = 5000  # Keeps the page quick to open.


@dataclass
class Listing:
    file: str
    notes: dict[int, list[Group]]  # By line.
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


def read_listing(file: str, notes: dict[int, list[Group]]) -> Listing:
    # A source that was piped to the compiler has a name such as /dev/stdin.
    if not os.path.isfile(file):
        return Listing(file, notes, [], "The source is missing.")
    try:
        # Lines end where they do for GCC, which `splitlines` would not respect.
        with open(file, encoding="utf-8-sig", errors="replace") as lines:
            return Listing(file, notes, [line.rstrip("\n") for line in lines])
    except OSError as error:
        return Listing(file, notes, [], f"The source cannot be read: {error.strerror}.")


def choose_groups(summary: Summary) -> list[Group]:
    """All of them if they fit; otherwise those that stayed come first, by cost."""
    stayed = summary.costliest(MOST_GROUPS)
    return stayed + summary.moved(MOST_GROUPS - len(stayed))


def read_listings(groups: list[Group]) -> list[Listing]:
    files: dict[str, dict[int, list[Group]]] = defaultdict(lambda: defaultdict(list))
    for group in sorted(groups, key=lambda group: group.example):
        files[group.example.file][group.example.line].append(group)
    return [read_listing(file, dict(notes)) for file, notes in files.items()]
