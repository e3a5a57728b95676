# SPDX-License-Identifier: GPL-3.0-or-later
"""Compares Sidecheck with the plain build on GCC's own tests, from the gcc-12-source package."""

import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random

from programs import Program, judge
from support import TRAPPING_SANITIZERS, argument_parser, run, scratch_directory, tally_all

TARBALLS = Path("/usr/src").glob("gcc-*/gcc-*.tar.xz")
OPTIONS = re.compile(r'dg-(?:additional-)?options\s+"([^"]*)"\s*}')
RUNS = re.compile(r"dg-do\s+run")
ASAN = ["-fsanitize=address", "-g"]
FORTRAN_BOUNDS = re.compile(r"-fbounds-check|-fcheck=[\w,-]*(bounds|all)")


@dataclass(frozen=True)
class Suite:
    name: str
    directories: list[str]
    pattern: str
    flags: list[str]
    quick_count: int
    needed: list[re.Pattern[str]]


SUITES = [
    Suite("torture", ["gcc.c-torture/execute"], "**/*.c", TRAPPING_SANITIZERS, 12, []),
    Suite("UBSan", ["c-c++-common/ubsan", "gcc.dg/ubsan", "g++.dg/ubsan"], "*.[cC]", [], 4, [RUNS]),
    Suite("ASan", ["c-c++-common/asan", "gcc.dg/asan", "g++.dg/asan"], "*.[cC]", ASAN, 2, [RUNS]),
    Suite("Fortran bounds", ["gfortran.dg"], "*.[fF]*", [], 4, [RUNS, FORTRAN_BOUNDS]),
]


def unpack(tarball: Path, directory: Path) -> Path:
    wanted = [f"*/gcc/testsuite/{name}/*" for suite in SUITES for name in suite.directories]
    result = run(["tar", "-xf", tarball, "--strip-components=3", "--wildcards", *wanted], directory)
    if result.status != 0:
        sys.exit(result.stderr)
    return directory


def programs_of(suite: Suite, root: Path) -> list[Program]:
    programs = []
    sources = (path for name in suite.directories for path in (root / name).glob(suite.pattern))
    for index, source in enumerate(sorted(sources)):
        # The tests in builtins/ are linked from several files.
        text = source.read_text(errors="replace")
        if "builtins" in source.parts or not all(mark.search(text) for mark in suite.needed):
            continue
        own = [flag for options in OPTIONS.findall(text) for flag in shlex.split(options)]
        level = "-O3" if index % 2 else "-O2"
        flags = [*own, *suite.flags, level, "-w", "-lm"]
        programs.append(Program(str(source.relative_to(root)), source, flags))
    return programs


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--all", action="store_true", help="every test, not a seeded few")
    parser.add_argument("--suite", choices=[suite.name for suite in SUITES])
    parser.add_argument("--only", default="", help="the tests whose path matches this pattern")
    parser.add_argument("--root", type=Path, help="an unpacked gcc/testsuite directory")
    arguments = parser.parse_args()
    tarball = max(TARBALLS, default=None)
    if not arguments.root and not tarball:
        print("needs the package gcc-12-source")
        return 77
    faults = compared = 0
    with scratch_directory() as directory:
        root = arguments.root or unpack(tarball or Path(), directory)
        for suite in SUITES:
            if arguments.suite not in (None, suite.name):
                continue
            programs = [p for p in programs_of(suite, root) if re.search(arguments.only, p.name)]
            if arguments.only and not programs and not arguments.suite:
                continue
            compared += len(programs)
            if not arguments.all and not arguments.only:
                programs = Random(1).sample(programs, suite.quick_count)
            faults += len(tally_all(suite.name, judge, programs, ["programs"]).faults)
    return int(faults > 0 or compared == 0)


if __name__ == "__main__":
    sys.exit(main())
