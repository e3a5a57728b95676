# SPDX-License-Identifier: GPL-3.0-or-later
"""Decides which rows of a source count, when they were compiled from different versions of it."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from .compilation import PackedRows
from .rows import SourceVersion

MISSING = "the source is missing; its checks are still counted"
CHANGED = "changed since it was compiled; its lines may have moved"
SUPERSEDED = "rows from before its last change are left out"


class Contribution(NamedTuple):
    """The rows that one compilation has for one source."""

    version: SourceVersion
    written: int  # When its report file was, in nanoseconds. Copying the file loses that.
    rows: PackedRows


def modification_time(path: str | Path) -> int | None:
    try:
        return os.stat(path).st_mtime_ns
    except (OSError, ValueError):
        return None


def md5_of(file: str) -> str:
    try:
        # A source that was piped to the compiler has a name such as /dev/stdin.
        content = Path(file).read_bytes() if os.path.isfile(file) else b""
    except OSError:
        return ""
    return hashlib.md5(content, usedforsecurity=False).hexdigest()


def choose_rows(file: str, offered: list[Contribution]) -> tuple[list[PackedRows], list[str]]:
    """Those of the source as it is now, or else of its latest version; and what is amiss."""
    changed = modification_time(file)
    if changed is None:
        chosen, problems = [], [MISSING]
    else:
        md5 = md5_of(file)
        chosen = [
            each
            for each in offered
            if (each.version.md5 == md5 if each.version.md5 else changed <= each.written)
        ]
        problems = [] if chosen else [CHANGED]
    if not chosen:
        latest = max((each.version for each in offered), key=lambda version: version.mtime)
        chosen = [each for each in offered if each.version.md5 == latest.md5]
    if len(chosen) < len(offered):
        problems.append(SUPERSEDED)
    return [each.rows for each in chosen], problems
