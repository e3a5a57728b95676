# SPDX-License-Identifier: GPL-3.0-or-later
"""What the tests of options, notes and reports share."""

import json
import os
import shlex
import subprocess
import sys
import traceback
from pathlib import Path
from unittest import SkipTest

SIDECHECK = os.environ["SIDECHECK"]
CC, CXX, FC = (shlex.split(os.environ[name]) for name in ("CC", "CXX", "FC"))


def run(*command, status=0, cwd=None):
    result = subprocess.run(
        command,
        cwd=cwd,
        capture_output=True,
        errors="replace",
        env={**os.environ, "LC_ALL": "C"},
        check=False,
    )
    assert result.returncode == status, (command, result.returncode, result.stderr)
    return result


def build(options, arguments, compiler=CC, **how):
    """Runs the compiler at -O2 under the launcher, and returns its messages."""
    flags = ["-O2", "-fchecking=2", "-fdiagnostics-plain-output", *shlex.split(arguments)]
    return run(SIDECHECK, *shlex.split(options), *compiler, *flags, **how).stderr


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def checked(name, prefix=""):
    """One line of C: a function with one check, which can go nowhere."""
    return f"{prefix} int {name}(int *p, int i) {{ if (i > 9) __builtin_trap(); return p[i]; }}\n"


def report_files(directory="out"):
    return sorted(Path(directory).glob("*.jsonl"))


def rows(directory="out"):
    files = report_files(directory)
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def column(*names, directory="out"):
    """The values of some fields, sorted."""
    values = sorted(tuple(row.get(name) for name in names) for row in rows(directory))
    return [value[0] for value in values] if len(names) == 1 else values


def row(**fields):
    defaults = {"version": 1, "file": os.path.abspath("a.c"), "line": 1, "function": "f"}
    return {**defaults, "kind": "assert", "placement": "main", "reason": "why", **fields}


def write_rows(name, made_up):
    write(name, "".join(json.dumps({"rows": len(made_up), **each}) + "\n" for each in made_up))


def report(*arguments, **how):
    return run(SIDECHECK, "report", "out", *arguments, **how)


def total():
    """The number of checks that `sidecheck report` counts."""
    first_word = report().stdout.split()[0]
    return 0 if first_word == "No" else int(first_word.replace(",", ""))


def run_tests(namespace):
    """Runs each test_* function in a directory of its own."""
    top = Path.cwd()
    failed = False
    for name, test in list(namespace.items()):
        if not name.startswith("test_"):
            continue
        (top / name).mkdir()
        os.chdir(top / name)
        try:
            test()
            print("PASS:", name)
        except SkipTest as reason:
            print("SKIP:", name, reason)
        except Exception:
            traceback.print_exc()
            print("FAIL:", name)
            failed = True
    sys.exit(failed)
