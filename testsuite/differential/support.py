# SPDX-License-Identifier: GPL-3.0-or-later
"""What the differential runs share: the compilers under test, processes, and the verdict."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

HERE = Path(__file__).resolve().parent
PLACEMENTS = ["proved", "hoisted", "ahead", "behind", "main"]
TRAPPING_SANITIZERS = [
    "-fsanitize=bounds,null,integer-divide-by-zero",
    "-fsanitize-undefined-trap-on-error",
]
TIMED_OUT = 124


@dataclass(frozen=True)
class Setting:
    """Sidecheck's options at compile time and at run time."""

    options: tuple[str, ...] = ()
    helper: str = "auto"

    @property
    def helpers(self) -> list[str]:
        """The values of `helper=` to run under. Jobs must pass or fail alike on either thread."""
        return [self.helper, "idle"] if self.helper == "always" else [self.helper]

    def __str__(self) -> str:
        return " ".join([*self.options, f"helper={self.helper}"])


DEFAULT = Setting()
FORCED_HELPER = Setting(("--disable=prove,hoist,assign",), "always")


@dataclass(frozen=True)
class Result:
    status: int
    stdout: str
    stderr: str


def run(
    command: Sequence[str | Path], directory: Path, timeout: float = 300, **environment: str
) -> Result:
    try:
        done = subprocess.run(
            command,
            cwd=directory,
            env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"} | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        return Result(TIMED_OUT, "", "timed out")
    return Result(done.returncode, done.stdout, done.stderr)


def plain_compiler(source: str | Path) -> list[str]:
    suffix = Path(source).suffix.lower()
    if suffix.startswith(".f"):
        return os.environ.get("FC", "gfortran").split()
    is_c = Path(source).suffix == ".c"
    return (os.environ.get("CC", "gcc") if is_c else os.environ.get("CXX", "g++")).split()


def sidecheck_compiler(source: str | Path, setting: Setting) -> list[str]:
    """The command that stands in for the plain compiler. It writes its report to rows/."""
    launcher = os.environ["SIDECHECK"]
    return [launcher, "--report=rows", *setting.options, *plain_compiler(source), "-fchecking=2"]


def take_rows(directory: Path) -> list[dict[str, str]]:
    """Reads and removes the rows that compilations in DIRECTORY have reported."""
    rows = []
    for path in (directory / "rows").glob("*.jsonl"):
        rows += [json.loads(line) for line in path.read_text().splitlines()]
        path.unlink()
    return [row for row in rows if "placement" in row]


def summarise_error(stderr: str) -> str:
    errors = [line for line in stderr.splitlines() if "error" in line]
    return " / ".join(errors[:2]) or stderr[-300:]


@contextmanager
def scratch_directory() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="sidecheck-") as name:
        yield Path(name)


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def count_checks(self, rows: Iterable[dict[str, str]]) -> None:
        self.counts.update(f"checks {row['placement']}" for row in rows)


def tally_all(
    name: str, judge: Callable[[T], Tally], cases: Iterable[T], needed_counts: Iterable[str]
) -> Tally:
    """Judges CASES on all CPUs, or on JOBS of them, and prints the verdict.

    A run that leaves one of NEEDED_COUNTS at zero has shown nothing, and fails.
    """
    total = Tally()
    with ThreadPoolExecutor(int(os.environ.get("JOBS") or os.cpu_count() or 1)) as pool:
        for tally in pool.map(judge, cases):
            total.counts += tally.counts
            total.faults += tally.faults
            for fault in tally.faults:
                print(f"FAIL: {name}: {fault}", flush=True)
    for missing in (f"there were no {key}" for key in needed_counts if not total.counts[key]):
        total.faults.append(missing)
        print(f"FAIL: {name}: {missing}")
    print(f"{name}:", ", ".join(f"{key} {n}" for key, n in sorted(total.counts.items())))
    if not total.faults:
        print(f"PASS: {name}", flush=True)
    return total


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    if "SIDECHECK" not in os.environ:
        sys.exit("set SIDECHECK to the launcher under test")
    return argparse.ArgumentParser(description=description)
