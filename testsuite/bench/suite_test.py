#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Each benchmark gives the plain build's output and status, with and without its fault."""

import os
import resource
import shlex
import sys
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bench"))

from harness.builder import Builder
from harness.columns import PLAIN, SIDECHECK
from harness.process import run
from harness.programs import select_programs
from harness.toolchain import Toolchain

CHECKED = replace(SIDECHECK, name="checked", flags=("-fchecking=2",))


def observe(executable, arguments, helper="auto"):
    options = {"SIDECHECK_OPTIONS": f"helper={helper}"}
    outcome = run([executable, *arguments], environment=options, time_limit=30)
    return outcome.status, outcome.stdout, outcome.stderr


def difference(executables, faulty):
    arguments = ["test", "fault"] if faulty else ["test"]
    expected = observe(executables[PLAIN.name], arguments)
    status, checksum, _ = expected
    if (status != 0, checksum == "") != (faulty, faulty):
        return f"the plain build gave {expected}"
    # The test size is too short for the helper to start of its own accord.
    for helper in ("auto", "always"):
        actual = observe(executables[CHECKED.name], arguments, helper)
        if actual != expected:
            return f"helper={helper} gave {actual}, the plain build {expected}"
    return None


def main():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    drivers = {"C": "CC", "C++": "CXX", "Fortran": "FC"}
    gcc = {language: shlex.split(os.environ[name]) for language, name in drivers.items()}
    builder = Builder(
        Toolchain(os.environ["SIDECHECK"], gcc),
        cache=Path(os.environ["SIDECHECK_BUILDDIR"], "bench-results", "cache"),
        jobs=int(os.environ.get("JOBS") or len(os.sched_getaffinity(0))),
    )
    builds = builder.build_all(select_programs(sys.argv[1:] or ["*"]), (PLAIN, CHECKED))
    problems = {f"{name} builds": reason for name, reason in builds.failures.items()}
    for name, executables in builds.executables.items():
        problems[f"{name} passes"] = difference(executables, faulty=False)
        problems[f"{name} reports its fault"] = difference(executables, faulty=True)
    for test, problem in problems.items():
        print(f"FAIL: {test}\n{problem}" if problem else f"PASS: {test}")
    return any(problems.values())


if __name__ == "__main__":
    sys.exit(main())
