#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Each benchmark gives the plain build's output and status, with and without its fault."""

import argparse
import os
import re
import resource
import shlex
import sys
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))

from harness.builder import Builder
from harness.columns import PLAIN, SIDECHECK
from harness.process import run
from harness.programs import GROUPS, select_programs
from harness.toolchain import Toolchain

CHECKED = replace(SIDECHECK, name="checked", flags=("-fchecking=2",))
# The rest of ASan's report holds stack frames and shadow memory, which differ between builds.
ASAN_ESSENTIALS = re.compile(r"^(?:READ|WRITE|SUMMARY|0x\w+ is located) .*", re.MULTILINE)
# An address, or a line in which UBSan shows the bytes around one.
VOLATILE = re.compile(r"0x[0-9a-f]+|^(?: +[0-9a-f]{2})+ *$|^ +\^ *$", re.MULTILINE)


def comparable(report):
    if "AddressSanitizer" in report:
        report = "\n".join(ASAN_ESSENTIALS.findall(report)) or report
    return VOLATILE.sub("", report)


def observe(executable, arguments, helper="auto"):
    options = {"SIDECHECK_OPTIONS": f"helper={helper}"}
    outcome = run([executable, *arguments], environment=options, time_limit=30)
    return outcome.status, outcome.stdout, comparable(outcome.stderr)


def difference(executables, faulty):
    arguments = ["test", "fault"] if faulty else ["test"]
    expected = observe(executables[PLAIN.name], arguments)
    status, checksum, report = expected
    # A check that recovers leaves only its report.
    if (status != 0 or report != "") != faulty or not (faulty or checksum):
        return f"the plain build gave {expected}"
    # The test size is too short for the helper to start of its own accord.
    for helper in ("auto", "always"):
        actual = observe(executables[CHECKED.name], arguments, helper)
        if actual != expected:
            return f"helper={helper} gave {actual}, the plain build {expected}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"])
    parser.add_argument("--groups", default=",".join(g for g in GROUPS if g != "corpus"))
    arguments = parser.parse_args()
    programs = select_programs(arguments.patterns, arguments.groups.split(","))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    drivers = {"C": "CC", "C++": "CXX", "Fortran": "FC"}
    gcc = {language: shlex.split(os.environ[name]) for language, name in drivers.items()}
    builder = Builder(
        Toolchain(os.environ["SIDECHECK"], gcc),
        cache=Path(os.environ["SIDECHECK_BUILDDIR"], "bench-results", "cache"),
        jobs=int(os.environ.get("JOBS") or len(os.sched_getaffinity(0))),
    )
    builds = builder.build_all(programs, (PLAIN, CHECKED))
    problems = {f"{name} builds": reason for name, reason in builds.failures.items()}
    for name, executables in builds.executables.items():
        problems[f"{name} passes"] = difference(executables, faulty=False)
        problems[f"{name} reports its fault"] = difference(executables, faulty=True)
    for test, problem in problems.items():
        print(f"FAIL: {test}\n{problem}" if problem else f"PASS: {test}")
    return any(problems.values())


if __name__ == "__main__":
    sys.exit(main())
