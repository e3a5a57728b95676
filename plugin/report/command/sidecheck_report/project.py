# SPDX-License-Identifier: GPL-3.0-or-later
"""Merges the files of a report directory, so that each check counts once."""

import multiprocessing
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from pathlib import Path

from .rows import Batch, Identity, ReportError, Verdict, read_batches
from .wording import short_path

# Several checks may share an identity: the two halves of `assert(a && b)`, for one.
Checks = dict[Identity, list[Verdict]]

PARTITION_SUFFIX = re.compile(r"(?<=-[0-9a-f]{16})\.\d+\.jsonl$")
MOST_FILES_NAMED = 5
COMPILATIONS_PER_TASK = 16
MOST_WORKERS = 4  # More would outrun the one process that merges their rows.


@dataclass
class Project:
    checks: Checks = field(default_factory=dict)
    compilations: int = 0
    errors: list[str] = field(default_factory=list)  # One for each file that was left out.
    warnings: list[str] = field(default_factory=list)


@cache
def modification_time(path: str) -> int | None:
    try:
        return os.stat(path).st_mtime_ns
    except (OSError, ValueError):
        return None


def list_compilations(directory: Path) -> list[tuple[int, list[Path]]]:
    """The time and the files of each, newest first. A link has a file for each partition."""
    try:
        paths = sorted(path for path in directory.iterdir() if path.suffix == ".jsonl")
    except OSError as error:
        raise ReportError(f"cannot read the directory '{directory}': {error.strerror}") from error
    if not paths:
        raise ReportError(
            f"no report files (*.jsonl) in '{directory}'; rebuild the project from clean "
            f"with 'sidecheck --report={directory.resolve()} gcc ...'"
        )
    groups = defaultdict(list)
    for path in paths:
        groups[PARTITION_SUFFIX.sub("", path.name)].append(path)
    timed = [(modification_time(str(group[0])) or 0, group) for group in groups.values()]
    return sorted(timed, reverse=True)


def read_files(paths: list[Path]) -> tuple[list[Batch], list[str]]:
    """Their rows, and an error for each that is left out."""
    batches, errors = [], []
    for path in paths:
        try:
            batches += read_batches(path)
        except ReportError as error:
            errors.append(f"{error}; its checks are left out until it is rebuilt")
    return batches, errors


def read_compilations(compilations: list[list[Path]]) -> Iterator[tuple[list[Batch], list[str]]]:
    """Decoding JSON takes most of the time, so a large project's is shared among the CPUs."""
    if len(compilations) <= COMPILATIONS_PER_TASK:
        yield from map(read_files, compilations)
        return
    workers = min(len(os.sched_getaffinity(0)), MOST_WORKERS)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as pool:
        yield from pool.map(read_files, compilations, chunksize=COMPILATIONS_PER_TASK)


def to_checks(batches: list[Batch]) -> Checks:
    checks: Checks = {}
    for batch in batches:
        for identity, verdict in batch.rows():
            checks.setdefault(identity, []).append(verdict)
    return checks


def weight(verdicts: list[Verdict]) -> tuple[int, int, list[Verdict]]:
    """Of two compilations of one function, the fuller counts, then the less fortunate."""
    return len(verdicts), sum(verdict.placement == "main" for verdict in verdicts), verdicts


def merge(checks: Checks, added: Checks) -> None:
    for identity, verdicts in added.items():
        known = checks.setdefault(identity, verdicts)
        if known is not verdicts and known != verdicts:
            checks[identity] = max(known, verdicts, key=weight)


def warn_about(project: Project, files: set[str], problem: str) -> None:
    named = sorted(files)[:MOST_FILES_NAMED]
    project.warnings += [f"{short_path(file)}: {problem}" for file in named]
    if len(files) > len(named):
        project.warnings.append(f"and {len(files) - len(named)} more files: {problem}")


def read_project(directory: Path) -> Project:
    project = Project()
    missing: set[str] = set()
    current: set[str] = set()  # Compiled since they were last changed.
    superseded: set[str] = set()
    outdated: set[str] = set()
    compilations = list_compilations(directory)
    contents = read_compilations([paths for _, paths in compilations])
    for (compiled, _), (batches, errors) in zip(compilations, contents, strict=True):
        checks = to_checks(batches)
        project.errors += errors
        project.compilations += 1
        files = set(map(attrgetter("file"), checks))
        for file in files:
            changed = modification_time(file)
            if changed is None:
                missing.add(file)
            elif changed <= compiled:
                current.add(file)
            else:
                (superseded if file in current else outdated).add(file)
        if not superseded.isdisjoint(files):
            checks = {key: checks[key] for key in checks if key.file not in superseded}
        merge(project.checks, checks)
    warn_about(project, missing, "the source is missing; its checks are still counted")
    warn_about(project, outdated, "changed since it was compiled; its lines may have moved")
    warn_about(project, superseded, "rows from before its last change are left out")
    return project
