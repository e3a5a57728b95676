# SPDX-License-Identifier: GPL-3.0-or-later
"""How the plugin's time and memory grow with a function's checks and with a nest's depth."""

import json
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from .columns import PLAIN, SIDECHECK, Column
from .compile_cost import TIME_REPORT, plugin_and_total_seconds
from .process import Outcome, run
from .progress import in_parallel
from .results import Results, table, verdict
from .toolchain import Toolchain

# Ten times the input may cost this many times as much, and still count as near-linear.
GROWTH_TARGET = 20
# Smaller figures are mostly the clock's tick and the allocator's chunks, so they are rounded up.
LEAST_SECONDS, LEAST_MIB = 0.05, 8
TIMED_OUT = 124
# GCC's own range analysis and jump threading need minutes for a few thousand checks.
FLAGS = ("-O1", "-fno-thread-jumps", "-fno-tree-dominator-opts")

PRELUDE = """\
struct array { int *data; long length; };
#define CHECK(condition) if (!(condition)) __builtin_trap()
"""


def many_checks(count: int) -> str:
    """One loop with many checks, each on an array of its own, so that none implies another."""
    checks = "".join(f"    CHECK(i < a[{k}].length);\n" for k in range(count))
    return (
        f"{PRELUDE}long sum(const struct array *a, long n) {{\n  long total = 0;\n"
        f"  for (long i = 0; i < n; i++) {{\n{checks}    total += a->data[i];\n  }}\n"
        "  return total;\n}\n"
    )


def deep_nest(depth: int) -> str:
    """A nest with a checked access at each level, through that level's index and its parent's."""
    levels = "".join(
        f"  for (long i{d} = 0; i{d} < n; i{d}++) {{\n"
        f"    CHECK(i{d - 1} + i{d} < a->length);\n"
        f"    total += a->data[i{d - 1} + i{d}];\n"
        for d in range(1, depth + 1)
    )
    return (
        f"{PRELUDE}long sum(const struct array *a, long n) {{\n  long total = 0, i0 = 0;\n"
        f"{levels}  {'}' * depth}\n  return total;\n}}\n"
    )


@dataclass(frozen=True)
class Shape:
    title: str
    size: int
    source: Callable[[int], str]


SHAPES = (Shape("{:,} checks", 10_000, many_checks), Shape("A nest {} deep", 12, deep_nest))


@dataclass(frozen=True)
class Point:
    title: str
    # None where the compiler ran out of time.
    plain_seconds: float | None
    plain_mib: float | None
    sidecheck_seconds: float | None = None
    sidecheck_mib: float | None = None
    plugin_seconds: float | None = None
    placements: str = ""
    commonest_reason: str = ""

    @property
    def extra_mib(self) -> float | None:
        if self.plain_mib is None or self.sidecheck_mib is None:
            return None
        return self.sidecheck_mib - self.plain_mib


def read_report(directory: Path) -> tuple[str, str]:
    """The placements counted, and the commonest reason for staying on the main thread."""
    rows = [
        json.loads(line)
        for file in directory.glob("*.jsonl")
        for line in file.read_text(encoding="utf-8").splitlines()
    ]
    placements = Counter(row["placement"] for row in rows if "placement" in row)
    reasons = Counter(row["reason"] for row in rows if row.get("placement") == "main")
    counts = ", ".join(f"{count:,} {placement}" for placement, count in placements.most_common())
    return counts, max(reasons, key=reasons.__getitem__, default="")


def measure_point(toolchain: Toolchain, shape: Shape, size: int, time_limit: int) -> Point:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "input.c").write_text(shape.source(size))

        def compile_as(column: Column) -> Outcome | None:
            # Unlike a signal to the driver, timeout(1) stops the compiler proper too.
            command = ["timeout", str(time_limit), *toolchain.driver("C", column)]
            command += [*FLAGS, *TIME_REPORT, "-S", "input.c"]
            outcome = run(command, Path(scratch), time_limit=2 * time_limit)
            return None if outcome.status == TIMED_OUT else outcome.succeeded()

        plain = compile_as(PLAIN)
        ours = compile_as(replace(SIDECHECK, sidecheck=("--report=report",)))
        point = Point(
            shape.title.format(size),
            plain.cpu_seconds if plain else None,
            plain.peak_kib / 1024 if plain else None,
        )
        if not ours:
            return point
        placements, reason = read_report(Path(scratch, "report"))
        return replace(
            point,
            sidecheck_seconds=ours.cpu_seconds,
            sidecheck_mib=ours.peak_kib / 1024,
            plugin_seconds=plugin_and_total_seconds(ours.stderr)[0],
            placements=placements,
            commonest_reason=reason,
        )


def growth_cell(small: float | None, large: float | None, least: float) -> str:
    if small is None or large is None:
        return "missed: out of time"
    growth = max(large, least) / max(small, least)
    return f"{growth:.1f} {verdict(growth <= GROWTH_TARGET)}"


def measure(toolchain: Toolchain, time_limit: int, jobs: int) -> Results:
    toolchain.identity(SIDECHECK)  # Without its plugin, the launcher would compile plainly.
    points = in_parallel(
        "Compiling",
        lambda task: measure_point(toolchain, task[0], task[1], time_limit),
        [(shape, shape.size * factor) for shape in SHAPES for factor in (1, 10)],
        jobs,
    )

    def usage(seconds: float | None, mib: float | None) -> str:
        return f"over {time_limit} s" if seconds is None else f"{seconds:.2f} s, {mib:.0f} MiB"

    sizes = table(
        ["Function", "Plain GCC", "Sidecheck", "In the plugin", "Placements", "Why checks stay"],
        [
            [
                point.title,
                usage(point.plain_seconds, point.plain_mib),
                usage(point.sidecheck_seconds, point.sidecheck_mib),
                "" if point.plugin_seconds is None else f"{point.plugin_seconds:.2f} s",
                point.placements,
                point.commonest_reason,
            ]
            for point in points
        ],
    )
    growth = table(
        ["Tenfold from", "Plugin's time grows by", "Added memory grows by"],
        [
            [
                small.title,
                growth_cell(small.plugin_seconds, large.plugin_seconds, LEAST_SECONDS),
                growth_cell(small.extra_mib, large.extra_mib, LEAST_MIB),
            ]
            for small, large in zip(points[::2], points[1::2], strict=True)
        ],
    )
    caption = f"CPU time and peak memory to compile one generated function: `{' '.join(FLAGS)}`."
    note = (
        f"The target is at most {GROWTH_TARGET}. Figures below {LEAST_SECONDS} s and"
        f" {LEAST_MIB} MiB count as that much."
    )
    return Results("scaling", [caption, sizes, growth, note], {"functions": points})
