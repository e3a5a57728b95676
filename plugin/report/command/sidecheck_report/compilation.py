# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads the files of one compilation, and packs its rows by source until their turn comes."""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .counts import Count, CountReader
from .rows import Batch, Identity, ReportError, SourceVersion, Verdict, read_batches

# As objects, a million rows would take five times the memory.
PackedRows = list[bytes]
BYTES_PER_SHARD = 1 << 23
MOST_SHARDS = 31


@dataclass
class Compilation:
    rows: dict[SourceVersion, PackedRows] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)  # One for each file that is left out.
    counts_files: set[str] = field(default_factory=set)  # Those that its rows have found.
    is_counted: bool = False  # It was built with --count.


def unpack(packed: PackedRows) -> Iterator[tuple[Identity, Verdict, Count | None]]:
    for part in packed:
        identities, verdicts, counts = zip(*pickle.loads(part), strict=True)
        yield from zip(
            map(Identity._make, identities), map(Verdict._make, verdicts), counts, strict=True
        )


def shards_of(compilations: list[PackedRows]) -> list[list[PackedRows]]:
    """Splits the rows of a huge source by line, so that only a part need be unpacked at a time."""
    size = sum(len(part) for packed in compilations for part in packed)
    count = min(size // BYTES_PER_SHARD + 1, MOST_SHARDS)
    if count == 1:
        return [compilations]
    shards: list[list[PackedRows]] = [[[] for _ in compilations] for _ in range(count)]
    for number, packed in enumerate(compilations):
        while packed:
            by_shard = defaultdict(list)
            for row in pickle.loads(packed.pop(0)):
                (line, *_), _, _ = row
                by_shard[line % count].append(row)
            for shard, rows in by_shard.items():
                shards[shard][number].append(pickle.dumps(rows))
    return shards


def counts_of(path: Path, batch: Batch, reader: CountReader) -> list[Count | None]:
    try:
        return [reader.count_for(counters) if counters else None for counters in batch.counters]
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise ReportError(f"{path}: the field 'counters' is damaged") from error


def add_file(compilation: Compilation, path: Path, reader: CountReader) -> None:
    """All of its rows, or none."""
    parts = []
    for batch in read_batches(path):
        compilation.is_counted |= any(batch.counters)
        rows = zip(batch.identities, batch.verdicts, counts_of(path, batch, reader), strict=True)
        by_source: dict[tuple[Any, ...], list[object]] = defaultdict(list)
        for source, row in zip(batch.sources, rows, strict=True):
            by_source[source].append(row)
        parts += [(source, pickle.dumps(its_rows)) for source, its_rows in by_source.items()]
    for source, part in parts:
        compilation.rows.setdefault(SourceVersion(*source), []).append(part)


def read_compilation(paths: list[Path], present_counts: set[str]) -> Compilation:
    """PATHS are one file, or one for each partition of a link."""
    compilation = Compilation()
    reader = CountReader(paths[0].parent, present_counts)
    for path in paths:
        try:
            add_file(compilation, path, reader)
        except ReportError as error:
            compilation.errors.append(f"{error}; its checks are left out until it is rebuilt")
    compilation.errors += reader.errors
    compilation.counts_files = set(reader.files)
    return compilation
