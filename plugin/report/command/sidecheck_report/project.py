# SPDX-License-Identifier: GPL-3.0-or-later
"""Merges the files of a report directory, so that each check counts once."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from .rows import Identity, ReportError, Verdict, read_rows
from .wording import short_path

# Several checks may share an identity: the two halves of `assert(a && b)`, for one.
Checks = dict[Identity, list[Verdict]]

PARTITION_SUFFIX = re.compile(r"(?<=-[0-9a-f]{16})\.\d+\.jsonl$")
MOST_FILES_NAMED = 5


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


def read_compilation(paths: list[Path], errors: list[str]) -> Checks:
    checks: Checks = defaultdict(list)
    for path in paths:
        try:
            for identity, verdict in read_rows(path):
                checks[identity].append(verdict)
        except ReportError as error:
            errors.append(f"{error}; its checks are left out until it is rebuilt")
    return checks


def weight(verdicts: list[Verdict]) -> tuple[int, int, list[Verdict]]:
    """Of two compilations of one function, the fuller counts, then the less fortunate."""
    return len(verdicts), sum(verdict.placement == "main" for verdict in verdicts), verdicts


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
    for compiled, paths in list_compilations(directory):
        checks = read_compilation(paths, project.errors)
        project.compilations += 1
        for file in {identity.file for identity in checks}:
            changed = modification_time(file)
            if changed is None:
                missing.add(file)
            elif changed <= compiled:
                current.add(file)
            else:
                (superseded if file in current else outdated).add(file)
        for identity, verdicts in checks.items():
            if identity.file in superseded:
                continue
            known = project.checks.setdefault(identity, verdicts)
            if known != verdicts:
                project.checks[identity] = max(known, verdicts, key=weight)
    warn_about(project, missing, "the source is missing; its checks are still counted")
    warn_about(project, outdated, "changed since it was compiled; its lines may have moved")
    warn_about(project, superseded, "rows from before its last change are left out")
    return project
