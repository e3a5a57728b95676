# SPDX-License-Identifier: GPL-3.0-or-later
"""Compares Sidecheck with the plain build on Csmith's programs, with sanitizers as their checks."""

import re
import shutil
import sys
from functools import partial

from programs import NOT_BUILT, Program, judge
from support import TRAPPING_SANITIZERS, Tally, argument_parser, run, scratch_directory, tally_all

# Small programs, since the checks of interest are in loops over arrays, not in long functions.
SHAPE = ["--max-funcs", "3", "--max-block-depth", "4", "--max-expr-complexity", "5"]
UBSAN = ["-fsanitize=undefined"]
OVERFLOW_CHECKS = [
    UBSAN,
    [*UBSAN, "-fno-sanitize-recover=all"],
    UBSAN,
    [*UBSAN, "-fsanitize=address"],
]
# GCC may turn such a division into a crash, a trap or a value, by what it knows of the operands.
UNDEFINED_DIVISION = re.compile("runtime error: division .*")


def judge_seed(is_safe: bool, seed: int) -> Tally:
    # A volatile access is a fence, and would keep most checks where they are.
    options = [*SHAPE, "--seed", str(seed), *["--no-volatiles"] * (seed % 4 != 0)]
    sanitizers = TRAPPING_SANITIZERS if seed % 3 else TRAPPING_SANITIZERS[:1]
    if not is_safe:
        options.append("--no-safe-math")
        sanitizers = OVERFLOW_CHECKS[seed // 4 % len(OVERFLOW_CHECKS)]
    name = f"csmith {' '.join(options)}"
    with scratch_directory() as directory:
        generated = run(["csmith", *options, "-o", "program.c"], directory)
        if generated.status != 0:
            return Tally(faults=[f"{name}: status {generated.status}: {generated.stderr}"])
        flags = ["-O3" if seed % 2 else "-O2", "-w", "-I/usr/include/csmith", *sanitizers]
        source = directory / "program.c"
        tally = judge(Program(name, source, flags, 1, last_defined_report=UNDEFINED_DIVISION))
    if tally.counts[NOT_BUILT]:
        tally.faults.append(f"{name}: GCC does not build it")
    return tally


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=2, help="with safe-math wrappers, and without")
    arguments = parser.parse_args()
    if not shutil.which("csmith"):
        print("needs the packages csmith and libcsmith-dev")
        return 77
    seeds = range(arguments.first, arguments.first + arguments.count)
    faults = [
        tally_all(name, partial(judge_seed, is_safe), seeds, ["programs"]).faults
        for name, is_safe in (("Csmith", True), ("Csmith without safe math", False))
    ]
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main())
