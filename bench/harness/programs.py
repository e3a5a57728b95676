# SPDX-License-Identifier: GPL-3.0-or-later
"""The programs, as their header comments describe them."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import Path

from .errors import BenchError

BENCH = Path(__file__).resolve().parent.parent
# Each is a directory of programs, and has its own means.
GROUPS = ("suite", "overflow", "memory", "macros", "corpus")
LANGUAGES = {".c": "C", ".cc": "C++", ".f90": "Fortran"}

FIELD = re.compile(r"(?://|!) (on|off|clang|library|gcc-sources|family|shape|target): (.*)")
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
    # A directory in GCC's source package, then the files in it that are part of the program.
    gcc_sources: tuple[str, ...]
    # The programs of a family count as one in a mean.
    family: str
    # Whether it spends its time in loops over arrays.
    is_loop_program: bool
    target: Target | None

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def language(self) -> str:
        return LANGUAGES[self.source.suffix]

    @property
    def group(self) -> str:
        return self.source.parent.name

    @property
    def uses_asan(self) -> bool:
        return any(re.fullmatch(r"-fsanitize=(.*,)?address(,.*)?", flag) for flag in self.on)

    def sanitized(self, sanitizer: str) -> "Program":
        """The same program, with a sanitizer in place of its own checks."""
        return replace(self, on=(*self.off, f"-fsanitize={sanitizer}"), target=None)


def read_program(source: Path) -> Program:
    lines = source.read_text(encoding="utf-8-sig").splitlines()
    header = takewhile(lambda line: line.startswith(("//", "!")), lines)
    fields = {match[1]: match[2].strip() for match in map(FIELD.match, header) if match}
    for required in ("on", "off"):
        if required not in fields:
            raise BenchError(f"{source}: the header has no '{required}:' line")
    if fields.get("shape", "loops") != "loops":
        raise BenchError(f"{source}: the only shape is 'loops', not '{fields['shape']}'")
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
        gcc_sources=tuple(fields.get("gcc-sources", "").split()),
        family=fields.get("family", source.stem),
        is_loop_program="shape" in fields,
        target=target,
    )


def select_programs(
    patterns: Sequence[str] = ("*",), groups: Sequence[str] = ("suite",)
) -> list[Program]:
    """The groups' programs whose names match any of the shell patterns, by group and name."""
    for group in groups:
        if group not in GROUPS:
            raise BenchError(f"no group '{group}'; the groups are {', '.join(GROUPS)}")
    sources = [
        path
        for group in dict.fromkeys(groups)
        for path in sorted((BENCH / group).iterdir())
        if path.suffix in LANGUAGES
    ]
    for pattern in patterns:
        if not any(fnmatchcase(source.stem, pattern) for source in sources):
            names = ", ".join(source.stem for source in sources)
            raise BenchError(f"no program matches '{pattern}' in {', '.join(groups)}: {names}")
    return [
        read_program(source)
        for source in sources
        if any(fnmatchcase(source.stem, pattern) for pattern in patterns)
    ]
