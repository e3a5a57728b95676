# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes an experiment's results as Markdown and JSON."""

import json
import os
import platform
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .stats import Estimate
from .toolchain import Toolchain, version_of

FORMAT_VERSION = 1


@dataclass
class Results:
    # The stem of the files' names.
    name: str
    # Blocks of Markdown.
    text: list[str]
    # For JSON; may hold dataclasses.
    data: Mapping[str, object]
    # Programs that did not build, or whose output was wrong, with the reason.
    failures: Mapping[str, str] = field(default_factory=dict)
    chart: str | None = None


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A Markdown table, padded so that it reads well on a terminal too."""
    cells = [[cell.replace("|", r"\|") for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in cells)


def with_interval(estimate: Estimate, style: str = ".2f") -> str:
    interval = f" ({estimate.low:{style}}–{estimate.high:{style}})"
    return f"{estimate.value:{style}}" + interval * (estimate.low != estimate.high)


def verdict(met: bool) -> str:
    return "met" if met else "missed"


def describe_machine(toolchain: Toolchain) -> dict[str, str]:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    cores = len(os.sched_getaffinity(0))
    machine = {
        "processor": f"{model[1] if model else platform.machine()}, {cores} CPUs",
        "gcc": toolchain.gcc_version,
        "sidecheck": version_of([toolchain.launcher]),
    }
    if other := toolchain.other_launcher:
        machine["other_launcher"] = f"other launcher: {version_of([other])}"
    if toolchain.has_clang():
        machine["clang"] = toolchain.clang_version
    if toolchain.extra_flags:
        machine["extra_flags"] = " ".join(toolchain.extra_flags)
    if options := os.environ.get("SIDECHECK_OPTIONS"):
        machine["sidecheck_options"] = f"SIDECHECK_OPTIONS={options}"
    return machine


def publish(results: Results, machine: Mapping[str, str], directory: Path) -> None:
    """Prints the text and writes NAME.md, NAME.json and, if there is a chart, NAME.svg."""
    blocks = [*results.text, "; ".join(machine.values()) + "."]
    for name, reason in results.failures.items():
        blocks.append(f"**Invalid run: {name} failed and is left out.**\n\n```\n{reason}\n```")
    data = {"version": FORMAT_VERSION, "machine": machine, "failures": results.failures}
    files = {
        "md": "\n\n".join(blocks),
        "json": json.dumps({**data, **results.data}, default=asdict, indent=1),
        **({"svg": results.chart} if results.chart else {}),
    }
    for suffix, content in files.items():
        (directory / f"{results.name}.{suffix}").write_text(content + "\n", encoding="utf-8")
    print(f"{files['md']}\n\nWritten to {directory / results.name}.{{{','.join(files)}}}\n")
