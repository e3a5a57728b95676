# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads a report directory, and notes what is amiss in it."""

import json
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from .compilation import PackedRows, read_compilation
from .counts import COUNTS_DIRECTORY, compilation_of, list_counts
from .parallel import map_in_parallel
from .rows import ReportError
from .sources import Contribution, choose_rows, modification_time
from .wording import counted, short_path

PARTITION_SUFFIX = re.compile(r"(?<=-[0-9a-f]{16})\.\d+(\.checks)?\.jsonl$")
MOST_FILES_NAMED = 5


@dataclass
class Project:
    # For each source, the rows that each compilation has for it.
    sources: dict[str, list[PackedRows]] = field(default_factory=dict)
    compilations: int = 0
    is_counted: bool = False  # Some of it was built with --count.
    is_measured: bool = False  # And has run.
    errors: list[str] = field(default_factory=list)  # One for each file that was left out.
    warnings: list[str] = field(default_factory=list)

    def warn_about(self, files: Collection[str], problem: str) -> None:
        named = sorted(files)[:MOST_FILES_NAMED]
        self.warnings += [f"{short_path(file)}: {problem}" for file in named]
        if len(files) > len(named):
            self.warnings.append(f"and {len(files) - len(named)} more files: {problem}")


def list_files(directory: Path) -> list[Path]:
    """Without hidden files, such as those that macOS puts beside the ones it archives."""
    try:
        return sorted(path for path in directory.iterdir() if path.name[0] != ".")
    except OSError as error:
        raise ReportError(f"cannot read the directory '{directory}': {error.strerror}") from error


def group_by_compilation(paths: list[Path]) -> list[list[Path]]:
    """A link has a file for each partition."""
    groups = defaultdict(list)
    for path in paths:
        if path.suffix == ".jsonl":
            groups[PARTITION_SUFFIX.sub("", path.name)].append(path)
    return list(groups.values())


def check_handlers(project: Project, paths: list[Path]) -> None:
    """A name need not be in every compilation, but one that is in none is a mistake."""
    is_found: dict[str, bool] = defaultdict(bool)
    for path in paths:
        if path.name.endswith(".handlers.json"):
            try:
                for name, found in dict.items(json.loads(path.read_bytes())):
                    is_found[name] |= found
            except (OSError, TypeError, ValueError, RecursionError):
                project.errors.append(f"{path}: unreadable; it is left out until it is rebuilt")
    project.warnings += [
        f"--handler={name} matched no function in any compilation; give the function's name "
        "without its namespace or class, or its mangled name. A macro cannot be a handler"
        for name, found in sorted(is_found.items())
        if not found
    ]


def read_project(directory: Path) -> Project:
    paths = list_files(directory)
    groups = group_by_compilation(paths)
    if not groups:
        raise ReportError(
            f"no report files (*.jsonl) in '{directory}'; rebuild the project from clean "
            f"with 'sidecheck --report={directory.resolve()} gcc ...'"
        )
    project = Project(compilations=len(groups))
    all_counts = list_counts(directory)
    stale_counts = set(all_counts)
    uncounted = 0
    offered = defaultdict(list)
    compilations = map_in_parallel(partial(read_compilation, present_counts=all_counts), groups)
    for group, compilation in zip(groups, compilations, strict=True):
        project.errors += compilation.errors
        project.is_counted |= compilation.is_counted
        uncounted += bool(compilation.rows) and not compilation.is_counted
        # A second file that names the same counts is a copy of the first.
        if compilation.counts_files and stale_counts.isdisjoint(compilation.counts_files):
            continue
        stale_counts -= compilation.counts_files
        written = modification_time(group[0]) or 0
        for version, rows in compilation.rows.items():
            offered[version.file].append(Contribution(version, written, rows))
    project.is_measured = stale_counts != all_counts

    troubled = defaultdict(list)
    for file, contributions in offered.items():
        project.sources[file], problems = choose_rows(file, contributions)
        for problem in problems:
            troubled[problem].append(file)
    for problem, files in sorted(troubled.items()):
        project.warn_about(files, problem)
    project.warn_about(
        set(map(compilation_of, stale_counts)),
        "counts from an older build are left out; to start afresh, remove "
        f"'{directory / COUNTS_DIRECTORY}' and run the program again",
    )
    if project.is_measured and uncounted:
        project.warnings.append(
            f"{counted(uncounted, 'compilation')} without --count cannot be measured or ranked"
        )
    check_handlers(project, paths)
    return project
