# SPDX-License-Identifier: GPL-3.0-or-later
"""Compares Sidecheck with the plain build on Csmith's programs, with sanitizers as their checks."""

import shutil
import sys

from programs import Program, judge
from support import TRAPPING_SANITIZERS, Tally, argument_parser, run, scratch_directory, tally_all

# Small programs, since the checks of interest are in loops over arrays, not in long functions.
SHAPE = ["--max-funcs", "3", "--max-block-depth", "4", "--max-expr-complexity", "5"]


def judge_seed(seed: int) -> Tally:
    # A volatile access is a fence, and would keep most checks where they are.
    options = [*SHAPE, "--seed", str(seed), *["--no-volatiles"] * (seed % 4 != 0)]
    with scratch_directory() as directory:
        run(["csmith", *options, "-o", "program.c"], directory)
        sanitizers = TRAPPING_SANITIZERS if seed % 3 else TRAPPING_SANITIZERS[:1]
        flags = ["-O3" if seed % 2 else "-O2", "-w", "-I/usr/include/csmith", *sanitizers]
        return judge(Program(f"csmith {' '.join(options)}", directory / "program.c", flags, 1))


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=4)
    arguments = parser.parse_args()
    if not shutil.which("csmith"):
        print("needs the packages csmith and libcsmith-dev")
        return 77
    seeds = range(arguments.first, arguments.first + arguments.count)
    return int(bool(tally_all("Csmith", judge_seed, seeds).faults))


if __name__ == "__main__":
    sys.exit(main())
