# SPDX-License-Identifier: GPL-3.0-or-later
"""Times `sidecheck report --html` on up to a million rows, no two alike, all with counts.

Usage: million_rows.py LAUNCHER
"""

import json
import random
import resource
import struct
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

SIZES = (500, 1000, 2000)  # In sources.
ROWS_PER_SOURCE = 500


def write_compilation(source: Path, chance: random.Random) -> None:
    source.write_text("  total += values[index] * weights[index];\n" * 1000)
    counts = source.with_name("counts") / f"{source.name}-0"
    runs = [int(chance.expovariate(1e-6)) for _ in range(ROWS_PER_SOURCE)]
    counts.write_bytes(struct.pack(f"<{ROWS_PER_SOURCE}Q", *runs))
    with source.with_suffix(".jsonl").open("w") as report:
        for number in range(ROWS_PER_SOURCE):
            line = chance.randrange(1, 1000)
            row = {
                "version": 1,
                "rows": ROWS_PER_SOURCE,
                "file": str(source),
                "line": line,
                "column": number,
                "function": f"Solver::step{line // 40}",
                "symbol": f"_ZN6Solver6step{line // 40}Ev",
                "mode": "fenced",
                "kind": chance.choice(["assert", "library", "bounds", "null"]),
                "placement": chance.choice(["proved", "hoisted", "ahead", "behind", "main"]),
                "reason": f"'index' may be written by the store on line {line + 2}",
                "frequency": chance.expovariate(0.01),
                "origin_file": "/usr/include/c++/12/bits/stl_vector.h",
                "origin_line": 1123,
                "origin_function": "vector::operator[]",
                "cycles": 2.5,
                "handler": "__glibcxx_assert_fail",
                "counters": {
                    "file": counts.name,
                    "size": ROWS_PER_SOURCE,
                    "reached": [number],
                    "ran": [number],
                },
            }
            print(json.dumps(row, separators=(",", ":")), file=report)


def measure(launcher: str, directory: Path) -> None:
    page = directory / "report.html"
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    text = subprocess.check_output([launcher, "report", directory, "--html", page], text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(
        f"{text.partition(':')[0]}: {seconds:.1f} s of CPU, {after.ru_maxrss // 1024} MiB, "
        f"a page of {page.stat().st_size // 1024} KiB"
    )


def main(launcher: str) -> None:
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "counts").mkdir()
        for written, wanted in pairwise((0, *SIZES)):
            for number in range(written, wanted):
                write_compilation(Path(directory, f"unit{number}.cc"), chance)
            measure(launcher, Path(directory))


if __name__ == "__main__":
    main(sys.argv[1])
