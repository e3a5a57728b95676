# SPDX-License-Identifier: GPL-3.0-or-later
"""Times `sidecheck report --html` on a million rows, no two alike.

Usage: million_rows.py LAUNCHER
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOURCES = 2000
ROWS_PER_SOURCE = 500


def write_compilation(source: Path, chance: random.Random) -> None:
    source.write_text("  total += values[index] * weights[index];\n" * 1000)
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
            }
            print(json.dumps(row, separators=(",", ":")), file=report)


def main(launcher: str) -> None:
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as directory:
        for number in range(SOURCES):
            write_compilation(Path(directory, f"unit{number}.cc"), chance)
        page = Path(directory, "report.html")
        start = time.perf_counter()
        text = subprocess.check_output([launcher, "report", directory, "--html", page], text=True)
        seconds = time.perf_counter() - start
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(text.splitlines()[0])
        print(
            f"{seconds:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s of CPU), "
            f"{usage.ru_maxrss // 1024} MiB, a page of {page.stat().st_size // 1024} KiB"
        )


if __name__ == "__main__":
    main(sys.argv[1])
