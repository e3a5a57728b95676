# SPDX-License-Identifier: GPL-3.0-or-later
"""Plants heap faults in packaged code, and compares ASan's reports with the plain build's.

In each run one block is a few bytes short, or one granule is poisoned. The kind of report, the
access, its source lines and its offset in the block must be the same.
"""

import re
import sys
from functools import partial
from pathlib import Path

from support import (
    DEFAULT,
    HERE,
    Tally,
    argument_parser,
    plain_compiler,
    run,
    scratch_directory,
    sidecheck_compiler,
    summarise_error,
    take_rows,
    tally_all,
)

PROGRAMS = [
    ("stb-bitmaps.c", "-O2"),
    ("stb-compressed.c", "-O2"),
    ("stb-compressed.c", "-O3 -fsanitize=undefined -fno-sanitize=shift"),
    ("stb-resize.c", "-O3"),
    ("eigen.cc", "-O2"),
]
HEADERS = [Path("/usr/include/stb"), Path("/usr/include/eigen3")]
FLAGS = ["-g1", "-w", "-fsanitize=address", "-no-pie", "-I/usr/include/eigen3"]
FLAGS += ["-idirafter", "/usr/include", "-Wl,--wrap=malloc,--wrap=realloc,--wrap=free"]
PAST_GUARD = "faults reported past a failed guard"

Place = tuple[str, int]


def places_of(addresses: set[str], directory: Path) -> dict[str, list[Place]]:
    """The source line before each return address, and those of the calls inlined around it."""
    ordered = sorted(addresses)
    calls = [hex(max(int(address, 16) - 1, 0)) for address in ordered]
    listing = run(["addr2line", "--addresses", "--inlines", "-e", "a.out", *calls], directory)
    entries = re.split(r"^0x.*\n", listing.stdout, flags=re.MULTILINE)[1:]
    return {
        address: [(Path(file).name, int(line)) for file, line in re.findall(r"(.*):(\d+)", entry)]
        for address, entry in zip(ordered, entries, strict=True)
    }


def findings(runs: int, directory: Path) -> list[tuple[str, list[Place]]]:
    lines = run(["./a.out", str(runs)], directory, 1800).stdout.splitlines()
    pairs = [line.split(" ", 1) for line in lines]
    places = places_of({address for address, _ in pairs}, directory)
    return [(finding, places[address]) for address, finding in pairs]


def judge(runs: int, program: tuple[str, str]) -> Tally:
    tally = Tally()
    name, source = " ".join(program), HERE / "planted" / program[0]
    arguments = [str(source), "planting.o", *program[1].split(), *FLAGS, "-lm"]
    outcomes = []
    with scratch_directory() as directory:
        planting = HERE / "planted" / "planting.c"
        run([*plain_compiler(planting), "-O2", "-c", planting], directory)
        for compiler in (plain_compiler(source), sidecheck_compiler(source, DEFAULT)):
            built = run([*compiler, *arguments], directory, 1800)
            if built.status != 0:
                return Tally(faults=[f"{name}: {summarise_error(built.stderr)}"])
            outcomes.append(findings(runs, directory))
        rows = take_rows(directory)
    tally.count_checks(rows)
    placed = {how: set[Place]() for how in ("hoisted", "main")}
    for row in rows:
        if row["kind"] == "address" and row["placement"] in placed:
            placed[row["placement"]].add((Path(row["file"]).name, int(row["line"])))
    plain, actual = outcomes
    if len(plain) != runs + 1 or len(actual) != runs + 1:
        return Tally(faults=[f"{name}: {len(plain)} and {len(actual)} lines for {runs} runs"])
    # Run 0 has no fault.
    for number, (expected, found) in enumerate(zip(plain, actual, strict=True)):
        tally.counts["runs with a fault"] += number > 0
        tally.counts["faults reported"] += not expected[0].startswith(("result", "status"))
        # Where a line's checks are all hoisted, they run only once their guard has failed.
        tally.counts[PAST_GUARD] += bool(set(found[1]) & (placed["hoisted"] - placed["main"]))
        if found != expected:
            tally.faults.append(f"{name}: run {number}: {found}, not {expected}")
    return tally


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--all", action="store_true", help="every program, not only the first")
    parser.add_argument("--only", default="", help="those whose name and flags match this pattern")
    parser.add_argument("--runs", type=int, default=100, help="of each program")
    arguments = parser.parse_args()
    if not all(path.is_dir() for path in HEADERS):
        print("needs the packages libstb-dev and libeigen3-dev")
        return 77
    chosen = [program for program in PROGRAMS if re.search(arguments.only, " ".join(program))]
    chosen = chosen if arguments.all else chosen[:1]
    total = tally_all("planted faults", partial(judge, arguments.runs), chosen, [PAST_GUARD])
    return int(bool(total.faults))


if __name__ == "__main__":
    sys.exit(main())
