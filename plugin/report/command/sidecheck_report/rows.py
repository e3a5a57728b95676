# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads one report file, in the format of docs/report.md."""

import json
from operator import index
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

FORMAT_VERSION = 1
PLACEMENTS = ("proved", "hoisted", "ahead", "behind", "main")

# Stands in where the plugin computed no cost: a comparison and a predicted branch.
BRANCH_CYCLES = 1.0

FIELD_TYPES: list[tuple[str, tuple[type, ...], str]] = [
    ("file function symbol kind placement reason origin_file", (str,), "a string"),
    ("rows line column origin_line", (int,), "a whole number"),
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


def to_row(fields: dict[str, Any]) -> Row:
    """Interning keeps a million rows small, and refuses what is not a string."""
    optional = fields.get
    function = intern(fields["function"])
    identity = Identity(
        intern(fields["file"]),
        index(fields["line"]),
        index(optional("column", 0)),
        function,
        # Compilations number their clones (`f.isra.0`) independently.
        intern(intern(optional("symbol", function)).partition(".")[0]),
        intern(fields["kind"]),
        intern(optional("origin_file", "")),
        index(optional("origin_line", 0)),
    )
    cycles = 1.0 * optional("frequency", 1) * optional("calls", 1) * optional("aec", BRANCH_CYCLES)
    verdict = Verdict(
        intern(fields["placement"]),
        intern(fields["reason"]),
        cycles,
        "calls" in fields,
        optional("in_library") is True,
        optional("mode") == "exact",
    )
    return identity, verdict


def mistyped_field(fields: object) -> str:
    """Why `to_row` refused FIELDS."""
    if not isinstance(fields, dict):
        return "not a JSON object"
    for names, types, description in FIELD_TYPES:
        for name in names.split():
            if name in fields and not isinstance(fields[name], types):
                return f"the field '{name}' is not {description}"
    return "a number is out of range"


def read_rows(path: Path) -> list[Row]:
    """All the rows of a complete file."""
    rows = []
    promised = number = 0
    # JSON has no NaN or Infinity, and `int` refuses them.
    decode = json.JSONDecoder(parse_constant=int).decode
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.isspace():
                    continue
                fields = decode(line)
                if fields.get("version", FORMAT_VERSION) != FORMAT_VERSION:
                    raise ReportError(
                        f"{path}:{number}: format version {fields['version']!r} is not "
                        f"{FORMAT_VERSION}; use the Sidecheck that wrote it"
                    )
                rows.append(to_row(fields))
                promised = index(fields.get("rows", 0))
    except OSError as error:
        raise ReportError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise ReportError(f"{path}: truncated, or not UTF-8 text") from error
    except (ValueError, RecursionError) as error:
        raise ReportError(f"{path}:{number}: truncated, or not JSON") from error
    except KeyError as error:
        raise ReportError(f"{path}:{number}: the row has no field {error}") from error
    except (AttributeError, TypeError, OverflowError) as error:
        raise ReportError(f"{path}:{number}: {mistyped_field(fields)}") from error
    if len(rows) < promised:
        raise ReportError(f"{path}: truncated: it holds {len(rows)} of its {promised} rows")
    return rows
