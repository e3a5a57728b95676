# SPDX-License-Identifier: GPL-3.0-or-later
"""The suite's programs, as their header comments describe them."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import Path

from .errors import BenchError

SUITE = Path(__file__).resolve().parent.parent / "suite"
LANGUAGES = {".c": "C", ".cc": "C++", ".f90": "Fortran"}

FIELD = re.compile(r"(?://|!) (on|off|clang|library|family|target): (.*)")
TARGET = re.compile(r"(\d+\.\d+)( of the two-core limit)?( and no slower than plain)?")


@dataclass(frozen=True)
class Target:
    """The most that Sidecheck's time may be, relative to checks off."""

    ratio: float
    of_two_core_limit: bool = False
    no_slower_than_plain: bool = False

    def bound(self, plain: float | None) -> float | None:
        """The bound, given the plain build's ratio; None if that is needed and unknown."""
        if plain is None:
            return None if self.of_two_core_limit or self.no_slower_than_plain else self.ratio
        bound = self.ratio * max(1, plain / 2) if self.of_two_core_limit else self.ratio
        return min(bound, plain) if self.no_slower_than_plain else bound


@dataclass(frozen=True)
class Program:
    source: Path
    on: tuple[str, ...]
    off: tuple[str, ...]
    # What Clang needs besides.
    clang: tuple[str, ...]
    library: str | None
    # The programs of a family count as one in a mean.
    family: str
    target: Target | None

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def language(self) -> str:
        return LANGUAGES[self.source.suffix]


def read_program(source: Path) -> Program:
    lines = source.read_text(encoding="utf-8-sig").splitlines()
    header = takewhile(lambda line: line.startswith(("//", "!")), lines)
    fields = {match[1]: match[2].strip() for match in map(FIELD.match, header) if match}
    for required in ("on", "off"):
        if required not in fields:
            raise BenchError(f"{source}: the header has no '{required}:' line")
    target = None
    if "target" in fields:
        match = TARGET.fullmatch(fields["target"])
        if not match:
            raise BenchError(f"{source}: '{fields['target']}' is not a target such as 1.20")
        target = Target(float(match[1]), bool(match[2]), bool(match[3]))
    return Program(
        source,
        on=tuple(shlex.split(fields["on"])),
        off=tuple(shlex.split(fields["off"])),
        clang=tuple(shlex.split(fields.get("clang", ""))),
        library=fields.get("library"),
        family=fields.get("family", source.stem),
        target=target,
    )


def select_programs(patterns: Sequence[str] = ("*",)) -> list[Program]:
    """The programs whose names match any of the shell patterns, in order of name."""
    sources = sorted(path for path in SUITE.iterdir() if path.suffix in LANGUAGES)
    for pattern in patterns:
        if not any(fnmatchcase(source.stem, pattern) for source in sources):
            names = ", ".join(source.stem for source in sources)
            raise BenchError(f"no program matches '{pattern}'; the programs are {names}")
    return [
        read_program(source)
        for source in sources
        if any(fnmatchcase(source.stem, pattern) for pattern in patterns)
    ]
