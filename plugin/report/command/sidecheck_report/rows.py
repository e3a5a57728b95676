# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads one report file, in the format of docs/report.md."""

import json
import os
from collections.abc import Iterable, Iterator
from itertools import repeat
from operator import eq, index, is_, itemgetter, mul, or_
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

FORMAT_VERSION = 1
PLACEMENTS = ("proved", "hoisted", "ahead", "behind", "main")

# Stands in where the plugin computed no cost: a comparison and a predicted branch.
BRANCH_CYCLES = 1.0

BATCH_BYTES = 1 << 18  # Decoded in one call, and small enough to stay in the cache.

# The plugin gives this ending to a file that has rows, so an empty one has lost them.
SUFFIX_WITH_ROWS = ".checks.jsonl"

FIELD_TYPES: list[tuple[str, tuple[type, ...], str]] = [
    ("file function symbol kind placement reason origin_file", (str,), "a string"),
    ("file_hex file_md5 handler message_site", (str,), "a string"),
    ("version rows line column origin_line file_mtime", (int,), "a whole number"),
    ("frequency calls aec cycles message_cycles", (int, float), "a number"),
    ("counters", (dict,), "an object"),
]


class ReportError(Exception):
    """Input that cannot be used. The message names the cause."""


class Identity(NamedTuple):
    """What is the same about a check of one source, wherever its function is compiled."""

    line: int
    column: int
    function: str
    symbol: str
    kind: str
    origin_file: str
    origin_line: int

    def origin(self) -> tuple[str, int]:
        return self.origin_file, self.origin_line


class Circumstances(NamedTuple):
    """What the advice on a check depends on, besides its reason."""

    in_library: bool = False  # The check is, or else its loop.
    is_exact: bool = False
    is_lto: bool = False
    handler: str = ""
    handler_returns: bool = False
    message_site: str = ""


class Verdict(NamedTuple):
    placement: str
    reason: str
    frequency: float  # Per call of the function; in all, if there is a profile.
    is_profiled: bool
    cycles: float  # For one execution.
    message_cycles: float
    circumstances: tuple[Any, ...]  # The fields of Circumstances.

    def is_merged(self) -> bool:
        """GCC itself drops the check later, as an earlier one implies it."""
        return self.cycles == 0


class SourceVersion(NamedTuple):
    """A source as it was compiled. The first release recorded only its name."""

    file: str
    md5: str
    mtime: int


Fields = dict[str, Any]


class Batch(NamedTuple):
    """Rows as parallel lists. They hold plain tuples, which pass quickly between processes."""

    sources: list[tuple[Any, ...]]
    identities: list[tuple[Any, ...]]
    verdicts: list[tuple[Any, ...]]
    counters: list[Fields | None]
    rows_in_file: int


def to_batch(objects: list[Fields]) -> Batch:
    """Works a column at a time, so that few Python statements run for each row."""

    def required(name: str) -> Iterator[Any]:
        return map(itemgetter(name), objects)

    def optional(name: str, defaults: Iterable[object]) -> Iterator[Any]:
        return map(dict.get, objects, repeat(name), defaults)

    # Interning keeps a million rows small, and refuses what is not a string.
    def words(name: str) -> Iterator[str]:
        return map(intern, optional(name, repeat("")))

    def whole_numbers(name: str) -> Iterator[int]:
        return map(index, optional(name, repeat(0)))

    def numbers(name: str, defaults: Iterable[object]) -> Iterator[float]:
        return map(mul, repeat(1.0), optional(name, defaults))

    def flags(name: str) -> Iterator[bool]:
        return map(is_, optional(name, repeat(False)), repeat(True))

    def shared(rows: Iterable[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
        """Equal tuples become one object."""
        known: dict[tuple[Any, ...], tuple[Any, ...]] = {}
        return [known.setdefault(row, row) for row in rows]

    files = [
        os.fsdecode(bytes.fromhex(spelling)) if spelling else file
        for file, spelling in zip(map(intern, required("file")), words("file_hex"), strict=True)
    ]
    functions = list(map(intern, required("function")))
    symbols = list(optional("symbol", functions))
    # Compilations number their clones (`f.isra.0`) independently.
    originals = {symbol: intern(intern(symbol).partition(".")[0]) for symbol in set(symbols)}
    identities = zip(
        map(index, required("line")),
        whole_numbers("column"),
        functions,
        map(originals.get, symbols),
        map(intern, required("kind")),
        words("origin_file"),
        whole_numbers("origin_line"),
        strict=True,
    )
    circumstances = zip(
        map(or_, flags("in_library"), flags("in_library_loop")),
        map(eq, optional("mode", repeat("")), repeat("exact")),
        flags("lto"),
        words("handler"),
        flags("handler_returns"),
        words("message_site"),
        strict=True,
    )
    estimates = zip(
        numbers("aec", repeat(0)), numbers("cycles", repeat(BRANCH_CYCLES)), strict=True
    )
    verdicts = zip(
        map(intern, required("placement")),
        map(intern, required("reason")),
        map(mul, numbers("frequency", repeat(1)), numbers("calls", repeat(1))),
        ("calls" in fields for fields in objects),
        [aec if aec > cycles else cycles for aec, cycles in estimates],
        numbers("message_cycles", repeat(0)),
        shared(circumstances),
        strict=True,
    )
    return Batch(
        shared(zip(files, words("file_md5"), whole_numbers("file_mtime"), strict=True)),
        list(identities),
        list(verdicts),
        list(optional("counters", repeat(None))),
        index(objects[-1].get("rows", 0)),
    )


def mistyped_field(fields: object) -> str:
    """Why `to_batch` refused FIELDS."""
    if not isinstance(fields, dict):
        return "not a JSON object"
    for names, types, description in FIELD_TYPES:
        for name in names.split():
            if name in fields and not isinstance(fields[name], types):
                return f"the field '{name}' is not {description}"
    return "a value is out of range"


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
                    f"format version {version!r} is not the number {FORMAT_VERSION}; "
                    "use the Sidecheck that wrote it"
                )
        return to_batch(objects)
    except KeyError as error:
        raise ReportError(f"the row has no field {error}") from error
    except (TypeError, ValueError, OverflowError) as error:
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


def read_batches(path: Path) -> Iterator[Batch]:
    """The rows of a file. That it is incomplete is raised after the last."""
    lines_read = held = promised = 0
    for lines in lines_of(path):
        for batch in parse_lines(path, lines_read + 1, lines):
            held += len(batch.identities)
            promised = batch.rows_in_file
            yield batch
        lines_read += len(lines)
    if held < promised:
        raise ReportError(f"{path}: truncated: it holds {held} of its {promised} rows")
    if not held and path.name.endswith(SUFFIX_WITH_ROWS):
        raise ReportError(f"{path}: truncated: it has lost all its rows")
