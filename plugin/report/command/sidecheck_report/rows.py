# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads one report file, in the format of docs/report.md."""

import json
from collections.abc import Iterable, Iterator
from itertools import repeat
from operator import contains, eq, index, is_, itemgetter, mul
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

FORMAT_VERSION = 1
PLACEMENTS = ("proved", "hoisted", "ahead", "behind", "main")

# Stands in where the plugin computed no cost: a comparison and a predicted branch.
BRANCH_CYCLES = 1.0

BATCH_BYTES = 1 << 18  # Decoded in one call, and small enough to stay in the cache.

FIELD_TYPES: list[tuple[str, tuple[type, ...], str]] = [
    ("file function symbol kind placement reason origin_file", (str,), "a string"),
    ("version rows line column origin_line", (int,), "a whole number"),
    ("frequency calls aec", (int, float), "a number"),
]


class ReportError(Exception):
    """Input that cannot be used. The message names the cause."""


class Identity(NamedTuple):
    """What is the same about a check wherever its function is compiled."""

    file: str
    line: int
    column: int
    function: str
    symbol: str
    kind: str
    origin_file: str
    origin_line: int

    def origin(self) -> tuple[str, int]:
        return self.origin_file, self.origin_line


class Verdict(NamedTuple):
    placement: str
    reason: str
    cycles: float  # Per call of the function; in all, if there is a profile.
    is_profiled: bool
    in_library: bool
    is_exact: bool


Row = tuple[Identity, Verdict]
Fields = dict[str, Any]


class Batch(NamedTuple):
    """Rows as a column for each field, the form in which they pass quickly between processes."""

    identities: list[list[Any]]
    verdicts: list[list[Any]]
    rows_in_file: int

    def rows(self) -> Iterator[Row]:
        return zip(
            map(Identity._make, zip(*self.identities, strict=True)),
            map(Verdict._make, zip(*self.verdicts, strict=True)),
            strict=True,
        )


def to_batch(objects: list[Fields]) -> Batch:
    """Works a column at a time, so that no Python statement runs for each row."""

    def required(name: str) -> Iterator[Any]:
        return map(itemgetter(name), objects)

    def optional(name: str, default: object) -> Iterator[Any]:
        return map(dict.get, objects, repeat(name), repeat(default))

    # Interning keeps a million rows small, and refuses what is not a string.
    functions = list(map(intern, required("function")))
    symbols: list[Any] = list(map(dict.get, objects, repeat("symbol"), functions))
    # Compilations number their clones (`f.isra.0`) independently.
    originals = {symbol: intern(intern(symbol).partition(".")[0]) for symbol in set(symbols)}
    identities: list[Iterable[Any]] = [
        map(intern, required("file")),
        map(index, required("line")),
        map(index, optional("column", 0)),
        functions,
        map(originals.get, symbols),
        map(intern, required("kind")),
        map(intern, optional("origin_file", "")),
        map(index, optional("origin_line", 0)),
    ]
    cycles: Iterator[float] = repeat(1.0)
    for factor in optional("frequency", 1), optional("calls", 1), optional("aec", BRANCH_CYCLES):
        cycles = map(mul, cycles, factor)
    verdicts: list[Iterable[Any]] = [
        map(intern, required("placement")),
        map(intern, required("reason")),
        cycles,
        map(contains, objects, repeat("calls")),
        map(is_, optional("in_library", False), repeat(True)),
        map(eq, optional("mode", ""), repeat("exact")),
    ]
    rows_in_file = index(objects[-1].get("rows", 0))
    return Batch(list(map(list, identities)), list(map(list, verdicts)), rows_in_file)


def mistyped_field(fields: object) -> str:
    """Why `to_batch` refused FIELDS."""
    if not isinstance(fields, dict):
        return "not a JSON object"
    for names, types, description in FIELD_TYPES:
        for name in names.split():
            if name in fields and not isinstance(fields[name], types):
                return f"the field '{name}' is not {description}"
    return "a number is out of range"


def parse(lines: list[str]) -> Batch:
    """The message of an error is accurate only for a single line."""
    try:
        # JSON has no NaN or Infinity, and `int` refuses them.
        objects = json.loads(f"[{','.join(lines)}]", parse_constant=int)
    except (ValueError, RecursionError) as error:
        raise ReportError("truncated, or not JSON") from error
    if len(objects) != len(lines):
        raise ReportError("not one JSON object")
    try:
        for version in set(map(dict.get, objects, repeat("version"), repeat(FORMAT_VERSION))):
            if version != FORMAT_VERSION:
                raise ReportError(
                    f"format version {version!r} is not {FORMAT_VERSION}; "
                    "use the Sidecheck that wrote it"
                )
        return to_batch(objects)
    except KeyError as error:
        raise ReportError(f"the row has no field {error}") from error
    except (TypeError, OverflowError) as error:
        raise ReportError(mistyped_field(objects[0])) from error


def lines_of(path: Path) -> Iterator[list[str]]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            while lines := file.readlines(BATCH_BYTES):
                yield lines
    except OSError as error:
        raise ReportError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ReportError(f"{path}: truncated, or not UTF-8 text") from error


def parse_lines(path: Path, first_number: int, lines: list[str]) -> Iterator[Batch]:
    """All at once if it can; otherwise line by line, to skip blank ones and to name a bad one."""
    try:
        yield parse(lines)
    except ReportError:
        for number, line in enumerate(lines, first_number):
            try:
                if not line.isspace():
                    yield parse([line])
            except ReportError as error:
                raise ReportError(f"{path}:{number}: {error}") from error


def read_batches(path: Path) -> list[Batch]:
    """All the rows of a complete file."""
    batches: list[Batch] = []
    lines_read = 0
    for lines in lines_of(path):
        batches += parse_lines(path, lines_read + 1, lines)
        lines_read += len(lines)
    held = sum(len(batch.identities[0]) for batch in batches)
    promised = batches[-1].rows_in_file if batches else 0
    if held < promised:
        raise ReportError(f"{path}: truncated: it holds {held} of its {promised} rows")
    return batches
